"""Gets BearSSL into the cache."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from xecc.base import downloads

_SHA256 = "e824eef50e2c88f2781412e3161173ae86e8cd5eafa71bcea28d6dfd606f038d"


def bearssl() -> Path:
    get = partial(downloads.debian_tarball, "bearssl")
    source = downloads.Pinned(get, ".", ("inc/*", "src/*"), _SHA256)
    return downloads.fetch("BearSSL", source, remedy="It must be Debian 12's 0.6+dfsg.1")
