"""The generated parts of SHA-256 and SHA-512."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from .. import text
from .assembly import dual_function, function
from .kernels import compiled, sha256, sha512
from .kernels.builder import Kernel
from .kernels.compiled import Compiled
from .kernels.dual import compiled as dual

_SHA512 = {
    "extend": sha512.extend,
    "round": sha512.round_,
    "two_e": sha512.two_e,
    "two_a": sha512.two_a,
}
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


def _sha256_header() -> str:
    names = {"SUMS": sha256.SUMS, "STATE": f"sp[{sha256.STATE}]", "OWN": sha256.FRAME_WORDS}
    defined = (f"#define {name} {value}" for name, value in names.items())
    return text.header(__name__, "ecc_sha256_frame.h", defined)


def _sha256_file(parts: Mapping[str, Kernel]) -> str:
    lines, setting = [], dual.Setting(first_word=sha256.FRAME_WORDS)
    for name, part in parts.items():
        lines += ["", *dual_function(name, dual.compile_best([part], {}, setting, dual.AS_WRITTEN))]
    guarded = text.guarded("ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE", lines)
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", guarded)


def _sha512_file(prefix: str, *names: str) -> str:
    lines = ["#if ECC_DUAL_ISSUE"]
    for name in names:
        lines += [*dual_function(prefix + name, _dual()[name]), ""]
    lines += ["#else"]
    for name in names:
        lines += [*function(prefix + name, compiled.compile_best([_SHA512[name](False)], {})), ""]
    condition = "ECC_XCORE_ASSEMBLY && (ECC_CONF_SHA384 || ECC_CONF_SHA512)"
    guarded = text.guarded(condition, [*lines, "#endif"])
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", guarded)


def sequential_files() -> dict[str, str]:
    """By name."""
    parts = {"ecc_sha256_fill_sums": sha256.schedule(), "ecc_sha256_run_rounds": sha256.rounds()}
    return {
        "ecc_sha256_frame.h": _sha256_header(),
        "ecc_sha256_kernels.S": _sha256_file(parts),
        "ecc_sha512_kernels.S": _sha512_file("ecc_sha512_", "extend", "round"),
    }


def parallel_files() -> dict[str, str]:
    schedule = {"ecc_par_sha256_fill_sums": sha256.schedule(signals=True)}
    return {
        "ecc_par_sha256_kernels.S": _sha256_file(schedule),
        "ecc_par_sha512_kernels.S": _sha512_file("ecc_par_sha512_", "two_e", "two_a"),
    }
