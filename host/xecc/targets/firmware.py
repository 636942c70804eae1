"""The sources and the settings of lib_ecc and lib_ecc_par, for any processor."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.project import ROOT
from ..chips.tools import Options
from ..curves import NamedCurve

LIBRARIES = ("lib_ecc", "lib_ecc_par")
SUFFIXES = (".c", ".xc", ".S")
MAX_CORES = 8
DEFAULT_MAX_CORES = 4
DECLASSIFIERS = ("ecc_declassify",)
WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror")
LIBRARY_FLAGS = ("-Oz", "-std=c99", "-pedantic", *WARNINGS)
_FOR_EVERY_PORT = "portable"


@dataclass(frozen=True)
class Configuration:
    """The settings of ecc_conf.h, as macros or as folders in which to find that file."""

    defines: tuple[str, ...] = ()
    includes: tuple[Path, ...] = ()
    root: Path = ROOT
    port: str = "xcore"
    """A folder of lib_ecc/src/arch. The folders that are named for any other are left out."""

    @staticmethod
    def of(
        curves: Iterable[NamedCurve], *defines: str, max_cores: int = DEFAULT_MAX_CORES
    ) -> Configuration:
        options = (f"{curve.option}=1" for curve in curves)
        return Configuration((*options, f"ECC_PAR_CONF_MAX_CORES={max_cores}", *defines))

    def _files(self, folder: str, suffixes: Sequence[str], *left_out: str) -> list[Path]:
        """lib_ecc_par is only for a processor that it has a folder for."""
        ports = {path.name for path in (self.root / "lib_ecc/src/arch").iterdir() if path.is_dir()}
        unwanted = {*left_out, *(ports - {self.port, _FOR_EVERY_PORT})}
        has_port = (
            name for name in LIBRARIES if (self.root / name / "src/arch" / self.port).is_dir()
        )
        found = (path for name in has_port for path in (self.root / name / folder).rglob("*"))
        kept = (path.relative_to(self.root) for path in found if path.suffix in suffixes)
        wanted = (path for path in kept if unwanted.isdisjoint(path.parts))
        return [self.root / path for path in sorted(wanted)]

    @property
    def sources(self) -> list[Path]:
        may_study = self.includes or any(x.startswith("ECC_CONF_STUDY") for x in self.defines)
        return self._files("src", SUFFIXES, *([] if may_study else ["study"]))

    def options(self, flags: Sequence[str], *, private: bool = True) -> Options:
        """Only the libraries, their tests and the benchmark see the private headers."""
        folders = {path.parent for path in self._files("" if private else "api", [".h"])}
        # The generated folders under these two are reached by a path, or from their own files.
        above = {folder: folder.relative_to(self.root).parts[:-1] for folder in folders}
        listed = sorted(x for x in folders if {"api", "study"}.isdisjoint(above[x]))
        root = self.root if private else None
        return Options((*self.includes, *listed), self.defines, tuple(flags), root)
