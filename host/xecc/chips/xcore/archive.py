"""A library whose source files are compiled only when a program needs one of their symbols.

A program uses about a quarter of lib_ecc's files, and each set of settings is another build. So an
archive preprocesses its sources once, and keeps in the cache which symbols each may define. It also
keeps each assembled unit there. With a warm cache, it starts no compiler at all.
"""

from __future__ import annotations

import hashlib
import json
import pickle
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path

from ...base import cache as build_cache
from ...base import files
from ..tools import ZIG_VERSION, Options
from . import compiler, musl
from .assembler import assemble
from .chip import XS1, Chip
from .units import Unit

SECOND_MAIN = "__xc_main_on_tile_1"
"""What a `main` that places tasks on the second tile leaves for that tile (xc/par.py)."""

_EXPORT = re.compile(r"\.(?:globl|global|weak)[ \t]+([\w.$, \t]+)")
_ADJACENT_STRINGS = re.compile(r'"\s*"')
_STRUCTURE = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[{};]""")
_DIRECTIVE = re.compile(r"^#.*", re.MULTILINE)
_DEFINES_NOTHING = re.compile(r"\b(?:static|typedef)\b")
_DECLARES = re.compile(r"\bextern\b|\)\s*$")
_GIVES_A_VALUE = re.compile(r"=|alias")
_NAME = re.compile(r"[A-Za-z_]\w*")


def possible_exports(preprocessed: str, is_assembly: bool) -> set[str]:
    """Every symbol that the file exports, and some names that it only mentions.

    In C, those are the names in the head of each definition at file scope that is not static.
    """
    text = _DIRECTIVE.sub("", preprocessed).replace('extern "C" {', ";")
    listed = _EXPORT.findall(_ADJACENT_STRINGS.sub("", text))
    names = {name.strip() for names in listed for name in names.split(",")}
    depth = start = 0
    for mark in () if is_assembly else _STRUCTURE.finditer(text):
        if mark[0] in "{;" and depth == 0:
            head = text[start : mark.start()]
            only_declares = mark[0] == ";" and _DECLARES.search(head)
            if not _DEFINES_NOTHING.search(head) and (
                not only_declares or _GIVES_A_VALUE.search(head)
            ):
                names.update(_NAME.findall(head))
        depth = max(depth + (mark[0] == "{") - (mark[0] == "}"), 0)
        if mark[0] in "};" and depth == 0:
            start = mark.end()
    return names | {SECOND_MAIN} if "main" in names else names


def _digest(*parts: str) -> str:
    return hashlib.sha256(files.encode("\0".join(parts))).hexdigest()


@cache
def _toolchain_digest() -> str:
    """It changes with the code that makes a unit, and with the headers that we supply."""
    folder = Path(__file__).parent
    paths = [*folder.glob("*.py"), *folder.glob("xc/*.py"), *compiler.INCLUDE.rglob("*.h")]
    return _digest(ZIG_VERSION, *(path.read_text("utf-8") for path in sorted(paths)))


@cache
def _unpickled(path: Path) -> Unit:
    unit: Unit = pickle.loads(path.read_bytes())
    return unit


class Archive:
    def __init__(self, sources: Sequence[Path], options: Options, chip: Chip = XS1) -> None:
        """The sources may include only files from their own folders and those of `options`."""
        self.sources, self._options, self._chip = list(sources), options, chip
        self._texts: dict[Path, str] = {}
        self._loaded: dict[Path, Unit] = {}
        self._key = [_toolchain_digest(), chip.name, *options.flags]

    def _inputs(self) -> list[str]:
        """All that the preprocessor's output depends on."""
        folders = {*self._options.includes, *(source.parent for source in self.sources)}
        tops = (folder for folder in folders if folders.isdisjoint(folder.parents))
        paths = sorted(path for top in tops for path in top.rglob("*") if path.is_file())
        named = [*self._options.preprocessor_flags, *map(str, [*self.sources, *paths])]
        contents = (hashlib.sha256(path.read_bytes()).hexdigest() for path in paths)
        return [*map(self._options.from_root, named), *contents]

    def _survey(self) -> str:
        self._texts = compiler.preprocess_all(self.sources, self._options, self._chip)
        rows = [
            (_digest(text), sorted(possible_exports(text, source.suffix == ".S")))
            for source, text in self._texts.items()
        ]
        return json.dumps(rows)

    @cached_property
    def _members(self) -> dict[Path, tuple[str, frozenset[str]]]:
        """For each source, the digest of its preprocessed text and the symbols it may define."""
        rows = json.loads(build_cache.text([*self._key, *self._inputs()], ".json", self._survey))
        paired = zip(self.sources, rows, strict=True)
        return {source: (digest, frozenset(names)) for source, (digest, names) in paired}

    def _unit(self, source: Path) -> Unit:
        def build(to: Path) -> None:
            text = self._texts.get(source, "")
            assembly, _ = compiler.to_assembly(source, self._options, text, self._chip)
            unit = assemble(assembly, self._options.from_root(str(source)), self._chip)
            for chunk in unit.chunks:
                chunk.prepare()
            to.write_bytes(pickle.dumps(unit))

        if source not in self._loaded:
            key = [*self._key, self._members[source][0]]
            self._loaded[source] = _unpickled(build_cache.file(key, ".unit", build))
        return self._loaded[source]

    def that_may_define(self, name: str) -> list[Unit]:
        return [self._unit(source) for source, (_, names) in self._members.items() if name in names]

    @property
    def loaded(self) -> list[Unit]:
        """The units that have been asked for, in the order of their sources."""
        return [self._loaded[source] for source in self.sources if source in self._loaded]

    def all_units(self) -> list[Unit]:
        with ThreadPoolExecutor() as pool:
            return list(pool.map(self._unit, self._members))


@cache
def runtime(chip: Chip) -> Archive:
    """Start-up code, the XC run time and our own part of the C library."""
    folder = compiler.RUNTIME
    sources = sorted(path for path in folder.iterdir() if path.suffix in compiler.SUFFIXES)
    return Archive(sources, Options(flags=("-Os", "-Wall", "-Werror")), chip)


@cache
def c_library(chip: Chip) -> Archive:
    """The rest of the C library, which is musl's."""
    return Archive(musl.sources(), musl.options(), chip)
