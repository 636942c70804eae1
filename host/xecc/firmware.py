"""Builds programs with lib_ecc and lib_ecc_par, on the open toolchain."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .curves import Curve
from .xs1 import compiler, linker, session
from .xs1.assembler import Unit
from .xs1.compiler import Options
from .xs1.image import Image

_INSTALLED = Path(__file__).resolve().with_name("_firmware")  # a wheel's copy; see pyproject.toml
ROOT = _INSTALLED if _INSTALLED.is_dir() else _INSTALLED.parents[2]
LIBRARIES = ("lib_ecc", "lib_ecc_par")
MAX_CORES = 8
DECLASSIFIERS = ("ecc_declassify",)
DEFAULT_MAX_CORES = 4
WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror")
LIBRARY_FLAGS = ("-Oz", "-std=c99", "-pedantic", *WARNINGS)
_SHORTAGE_ADVICE = (
    "If it calls lib_ecc_par, lower ECC_PAR_CONF_MAX_CORES: a call on n cores takes up to "
    "n * (n - 1) channel ends"
)


@dataclass(frozen=True)
class Configuration:
    """The settings of ecc_conf.h, as macros or as folders in which to find that file."""

    defines: tuple[str, ...] = ()
    includes: tuple[Path, ...] = ()
    root: Path = ROOT

    @staticmethod
    def of(
        curves: Iterable[Curve], *defines: str, max_cores: int = DEFAULT_MAX_CORES
    ) -> Configuration:
        options = (f"{curve.option}=1" for curve in curves)
        return Configuration((*options, f"ECC_PAR_CONF_MAX_CORES={max_cores}", *defines))

    def _sources_under(self, *libraries: str, without: str) -> list[Path]:
        paths = (path for name in libraries for path in (self.root / name / "src").rglob("*"))
        other = self.root / "lib_ecc" / "src" / "arch" / without
        return sorted(p for p in paths if p.suffix in compiler.SUFFIXES and other not in p.parents)

    @property
    def sources(self) -> list[Path]:
        return self._sources_under(*LIBRARIES, without="avr")

    @property
    def avr_sources(self) -> list[Path]:
        """The generated assembly outside the AVR's own folder is xCORE's."""
        paths = self._sources_under("lib_ecc", without="xcore")
        return [p for p in paths if p.suffix == ".c" or p.stem.endswith("_avr")]

    def options(self, flags: Sequence[str], *, private: bool = True) -> Options:
        """Only the libraries, their tests and the benchmark see the private headers."""
        headers = (
            path
            for name in LIBRARIES
            for path in (self.root / name / ("" if private else "api")).rglob("*.h")
        )
        folders = sorted({path.parent for path in headers if path.parent.name != "avr"})
        folders = [f for f in folders if f.parent.name != "api"]  # found from the header above
        return Options((*self.includes, *folders), self.defines, tuple(flags))


@cache
def library_units(configuration: Configuration) -> list[Unit]:
    return compiler.compile_units(configuration.sources, configuration.options(LIBRARY_FLAGS))


def build(
    sources: Sequence[Path],
    configuration: Configuration,
    options: Options | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> Image:
    """Links `sources` with the libraries. By default they see only the public headers."""
    options = options or configuration.options(Options().flags, private=False)
    units = compiler.compile_units(sources, options, warn)
    units += library_units(configuration)
    return linker.link(units, compiler.runtime_units(), warn, _SHORTAGE_ADVICE)


@cache
def callable_image(configuration: Configuration, *functions: str) -> Image:
    """An image for a `Session` that calls those functions of the libraries."""
    units = [session.main_unit(functions), *library_units(configuration)]
    return linker.link(units, compiler.runtime_units())
