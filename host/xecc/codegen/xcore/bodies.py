"""Writes a kernel's body once, if several fields have the very same one.

Fields with the same number of words copy, select and scan their tables alike, and sum the same
columns alike. Each still assembles a kernel of its own, by including the body.
"""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from .. import text

_KERNEL = re.compile(r"^(ECC_(FUNCTION|KERNEL)\(ecc_(\w+), \d+\)\n)((?:\t.*\n)+)(?=ECC_END)", re.M)
_WORTH_A_FILE = 400
"""In bytes. A shorter body is easier to read where it stands."""


def shared(files: dict[Path, str]) -> dict[Path, str]:
    """The same files, and beside the first user of each repeated body a header that holds it."""
    users = defaultdict(list)
    for path, contents in files.items():
        for kernel in _KERNEL.finditer(contents):
            mode = "_dual" if kernel[2] == "KERNEL" else ""
            users[path.parent, kernel[4]].append(f"ecc_body_{kernel[3]}{mode}.h")
    headers = {
        (folder, body): names[0]
        for (folder, body), names in users.items()
        if len(names) > 1 and len(body) >= _WORTH_A_FILE
    }

    def rewritten(path: Path) -> str:
        def including(kernel: re.Match[str]) -> str:
            header = headers.get((path.parent, kernel[4]))
            return f'{kernel[1]}#include "{header}"\n' if header else kernel[0]

        return _KERNEL.sub(including, files[path])

    return {path: rewritten(path) for path in files} | {
        folder / name: text.document(__name__, body.splitlines())
        for (folder, body), name in headers.items()
    }
