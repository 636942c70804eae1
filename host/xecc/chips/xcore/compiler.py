"""Turns .c, .xc and .S files into assembled units, with the pinned clang."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

from ...base import cache as build_cache
from ...base.errors import BuildError
from ..tools import ZIG_VERSION, Options, run_tool, zig
from . import abi, musl, pragmas, xc
from .assembler import assemble
from .chip import XS1, Chip
from .units import Unit

INCLUDE = Path(__file__).with_name("include")
RUNTIME = Path(__file__).with_name("runtime")
SUFFIXES = (".c", ".xc", ".S")

# A .jmptable entry may not reach its target, and builtins call library variants that we lack.
_CODE_FLAGS = ("-fno-jump-tables", "-fno-builtin", "-fno-exceptions", "-fno-addrsig")
_LINE_FLAGS = ("-gline-directives-only", "-fdebug-compilation-dir=.")
_BACK_END_FLAGS = ("-Xclang", "-disable-llvm-passes", "-Wno-unused-command-line-argument")
_UNUSED_DEBUGGING = re.compile(r"^(?:\t\.cfi_.*|\.Lfunc_begin\d+:)\n", re.MULTILINE)
_CRASH = re.compile(r"error in backend: (.*)|frontend command failed|PLEASE submit a bug report")
_FLOAT_FORMAT = re.compile(r"%[-+ #0]*[\d*]*(?:\.[\d*]*)?[lL]?[efgEFG]")
_LITERAL = re.compile(r""" "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' """, re.VERBOSE)
_WITH_FLOATS = ".weak __format_float\n.set __format_float, __format_float_in_full\n"
"""See runtime/format.h."""
# A caret or a column would point into the lowered C, not into the user's XC.
_LOWERED_FLAGS = ("-fno-caret-diagnostics", "-fno-show-column", "-Wno-gnu-line-marker")
_START_OF_FILE = re.compile(r'^(?=# 1 ".*"\n# 1 "<built-in>" 1$)', re.MULTILINE)
_MEMORY_OPERAND = re.compile(r'"[=+]?m"\s*\(')


def _clang(*arguments: str | Path, source: str = "") -> tuple[str, str]:
    return run_tool(
        [zig(), "clang", "--target=xcore", "-fno-crash-diagnostics", *arguments], source
    )


def preprocess(source: Path, flags: Sequence[str], chip: Chip = XS1) -> str:
    return _clang("-E", *flags, *_reading_flags(source, Options(), chip))[0]


def _crash(source: Path, preprocessed: str, diagnostics: str) -> BuildError | None:
    if not (crash := _CRASH.search(diagnostics)):
        return None
    cause = (crash[1] or "it crashed")[:200]
    if "unsupported alignment" in cause:
        cause = "a local variable cannot be aligned to more than 4 bytes; make it static"
    if "memory address" in cause and (operand := _MEMORY_OPERAND.search(preprocessed)):
        return BuildError(
            f"{pragmas.place_of(preprocessed, operand.start())}: the open toolchain takes an asm "
            'operand in memory only if it is a global. Pass its address with "r", and clobber '
            "memory"
        )
    return BuildError(f"{source}: clang's XCore back end cannot compile this file: {cause}")


def _reading_flags(source: Path, options: Options, chip: Chip) -> list[str]:
    if source.suffix not in SUFFIXES:
        raise BuildError(f"{source}: a source file must end in one of {', '.join(SUFFIXES)}")
    if not source.is_file():
        raise BuildError(f"{source}: no such file")
    return [
        *("-x", "assembler-with-cpp" if source.suffix == ".S" else "c", "-nostdinc"),
        *("-isystem", str(INCLUDE), "-isystem", str(zig().with_name("lib") / "include")),
        *("-isystem", str(musl.libraries())),
        *([] if chip == XS1 else [f"-U{XS1.macro}", f"-D{chip.macro}"]),
        *options.preprocessor_flags,
        *(xc.preprocessor_flags(INCLUDE) if source.suffix == ".xc" else []),
        str(source.absolute() if str(source).startswith("-") else source),
    ]


def _preprocess_together(sources: Sequence[Path], options: Options, chip: Chip) -> dict[Path, str]:
    """Files of one kind, in one run of clang, which takes longer to start than to read a file.

    With any diagnostic there is no result, so that each file is read again and gets its own.
    """
    *others, last = (_reading_flags(source, options, chip) for source in sources)
    inputs = [word for flags in others for word in ("-Xclang", flags[-1])]
    try:
        text, warnings = _clang("-E", *options.flags, *last, *inputs)
    except BuildError:
        return {}
    texts = _START_OF_FILE.split(text)[1:]
    is_plain = not warnings and len(texts) == len(sources)
    return dict(zip(sources, map(options.from_root, texts), strict=True)) if is_plain else {}


def _preprocess_by_kind(sources: Sequence[Path], options: Options, chip: Chip) -> dict[Path, str]:
    kinds = ([source for source in sources if source.suffix == suffix] for suffix in SUFFIXES)
    with ThreadPoolExecutor() as pool:
        read = pool.map(lambda kind: _preprocess_together(kind, options, chip), filter(None, kinds))
        return {source: text for kind in read for source, text in kind.items()}


def _preprocess_alone(source: Path, options: Options, chip: Chip) -> tuple[str, str]:
    text, warnings = _clang("-E", *options.flags, *_reading_flags(source, options, chip))
    return options.from_root(text), warnings


def preprocess_all(sources: Sequence[Path], options: Options, chip: Chip) -> dict[Path, str]:
    """The text of each source, in their order."""
    texts = _preprocess_by_kind(sources, options, chip)
    return {x: texts.get(x) or _preprocess_alone(x, options, chip)[0] for x in sources}


def _has_float_format(preprocessed: str) -> bool:
    literals = (
        x for line in preprocessed.split("\n") if "%" in line for x in _LITERAL.findall(line)
    )
    return any(_FLOAT_FORMAT.search(literal.replace("%%", "")) for literal in literals)


@cache
def _abi_source() -> str:
    return Path(abi.__file__).read_text("utf-8")


def to_assembly(
    source: Path, options: Options, preprocessed: str = "", chip: Chip = XS1
) -> tuple[str, str]:
    """Returns the assembly for a source file, and the compiler's warnings."""
    text, warnings = preprocessed, ""
    try:
        if not text:
            text, warnings = _preprocess_alone(source, options, chip)
        if source.suffix == ".S":
            return text, warnings
        return _compile(source, options, text, warnings, chip)
    except BuildError as error:
        refusal = BuildError(pragmas.as_refusals(str(error)))
        raise _crash(source, text, str(error)) or refusal from None


def _compile(
    source: Path, options: Options, text: str, warnings: str, chip: Chip
) -> tuple[str, str]:
    """`text` is the preprocessed source, and `warnings` are the preprocessor's."""
    reading, stack_sizes = _reading_flags(source, options, chip), pragmas.stack_sizes(text)
    declared = "".join(f".set {f}.nstackwords, {n}\n" for f, n in stack_sizes.items())
    declared += _WITH_FLOATS if source.parent != RUNTIME and _has_float_format(text) else ""
    flags = [*_CODE_FLAGS, *_LINE_FLAGS, *options.flags, *pragmas.REFUSING_FLAGS]
    edits_ir = chip.has_dual_issue or bool(_MEMORY_OPERAND.search(text))
    if source.suffix == ".xc" or stack_sizes:
        text = pragmas.without_stack_pragmas(xc.lower(text) if source.suffix == ".xc" else text)
        reading = ["-x", "cpp-output", *_LOWERED_FLAGS, "-"]
    else:
        warnings = ""  # the compiler reads the file again, and repeats them

    def back_end(ir: str) -> str:
        return _clang("-S", *_BACK_END_FLAGS, *flags, "-o", "-", "-x", "ir", "-", source=ir)[0]

    def generate() -> str:
        kind = ["-emit-llvm"] if edits_ir else []
        kind += [f"-ffile-prefix-map={options.root}{os.sep}="] if options.root else []
        output, notes = _clang("-S", *kind, *flags, "-o", "-", *reading, source=text)
        if edits_ir:
            ir = abi.with_plain_barriers(output)
            output = abi.assembly(ir, back_end) if chip.has_dual_issue else back_end(ir)
        return f"{notes}\0{_UNUSED_DEBUGGING.sub('', output)}"

    key = [
        ZIG_VERSION,
        *flags,
        text,
        *([_abi_source(), str(chip.has_dual_issue)] if edits_ir else []),
    ]
    stored = build_cache.text(key, ".s", generate)
    notes, _, assembly = stored.partition("\0")
    return assembly + declared, "\n".join(filter(None, [warnings, notes]))


_assemble_once = lru_cache(maxsize=512)(assemble)


def compile_units(
    sources: Sequence[Path],
    options: Options,
    warn: Callable[[str], None] = lambda _: None,
    chip: Chip = XS1,
) -> list[Unit]:
    texts = _preprocess_by_kind(sources, options, chip)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda s: to_assembly(s, options, texts.get(s, ""), chip), sources))
    for _, warnings in results:
        if warnings:
            warn(warnings)
    return [
        _assemble_once(text, str(s), chip) for s, (text, _) in zip(sources, results, strict=True)
    ]
