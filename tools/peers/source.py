"""Gets BearSSL into the cache."""

from __future__ import annotations

import hashlib
from pathlib import Path

from xecc.sources import debian_tarball, unpack
from xecc.xs1 import files
from xecc.xs1.errors import ToolError

_BEARSSL_SHA256 = "102a625bd8f6155260867a50c508df8d8c3f796985dd744df1a68e5cd1a79004"


def bearssl() -> Path:
    folder = files.cache_path([_BEARSSL_SHA256], "")
    if not folder.exists():
        tarball = debian_tarball("bearssl")
        if hashlib.sha256(tarball).hexdigest() != _BEARSSL_SHA256:
            raise ToolError("this system's bearssl source package is not Debian's 0.6+dfsg.1")
        unpack(tarball, ".", folder)
    return folder
