"""The generated parts of SHA-256 and SHA-512."""

from __future__ import annotations

from functools import cache

from .. import text
from .assembly import dual_function, function
from .kernels import compiled, sha256, sha512
from .kernels.compiled import Compiled
from .kernels.dual import compiled as dual

_SHA512 = {"extend": sha512.extend, "round": sha512.round_}
_ROW = "sha512"  # of the stored choices


@cache
def _dual(effort: int = 0) -> dict[str, Compiled]:
    known, setting = dual.CHOICES.get(_ROW) or {}, dual.Setting("rab")
    return {
        name: dual.compile_best([step(True)], {}, setting, known.get(name, ()), effort)
        for name, step in _SHA512.items()
    }


def search(effort: int) -> None:
    dual.CHOICES.update({_ROW: {name: made.choice for name, made in _dual(effort).items()}})
    _dual.cache_clear()


def sha256_header() -> str:
    names = {"SUMS": sha256.SUMS, "STATE": f"sp[{sha256.STATE}]", "OWN": sha256.FRAME_WORDS}
    defined = (f"#define {name} {value}" for name, value in names.items())
    return text.header(__name__, "ecc_sha256_frame.h", defined)


def sha256_file() -> str:
    lines, setting = [], dual.Setting(first_word=sha256.FRAME_WORDS)
    for name, part in (("fill_sums", sha256.schedule), ("run_rounds", sha256.rounds)):
        made = dual.compile_best([part()], {}, setting, dual.AS_WRITTEN)
        lines += ["", *dual_function(f"ecc_sha256_{name}", made)]
    guarded = text.guarded("ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE", lines)
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", guarded)


def sha512_file() -> str:
    lines = ["#if ECC_DUAL_ISSUE"]
    for name in _SHA512:
        lines += [*dual_function(f"ecc_sha512_{name}", _dual()[name]), ""]
    lines += ["#else"]
    for name, step in _SHA512.items():
        lines += [*function(f"ecc_sha512_{name}", compiled.compile_best([step(False)], {})), ""]
    condition = "ECC_XCORE_ASSEMBLY && (ECC_CONF_SHA384 || ECC_CONF_SHA512)"
    guarded = text.guarded(condition, [*lines, "#endif"])
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", guarded)
