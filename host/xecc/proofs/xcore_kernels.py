"""Assembles a field's xCORE kernels, and puts each to its contract."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..chips.xcore import compiler, linker
from ..chips.xcore.assembler import assemble
from ..chips.xcore.chip import Chip
from ..chips.xcore.image import XeImage
from ..codegen.formulas.formula import FUSED, USES_DIGIT, Op
from ..codegen.schedules import COLUMN_CORES, shared_ops
from ..codegen.xcore.entries import ONLY_IN_SCRIPTS
from ..codegen.xcore.kernels.cuts import BUFFER_ELEMENTS
from ..curves import Field, FieldKind, NamedCurve
from ..curves.api import STUDY
from ..targets.firmware import LIBRARY_FLAGS, MAX_CORES, Configuration
from .contracts import Contract
from .findings import Finding, Proof, attempt_all
from .memory import Array, Opaque, Value, number
from .terms import UnprovedError
from .xcore import Core

_KERNEL = re.compile(r"slots on .*\nECC_(?:FUNCTION|KERNEL)\((\w+),")
"""The generator says how long each kernel takes, and says that of nothing else."""
_SMALL = "ECC_CONF_COMB_BLOCKS=0"
_ENTRIES = ("apply", "apply_reduce", "team_kernels", "forked_kernels")
_HAS_NO_TABLES = re.compile(r"ecc_built_with_\w+_comb0")
"""See ecc_settings.h."""
_CALLEE_SAVED = range(4, 11)


def _kernel_files(configuration: Configuration, field: Field, *, with_teams: bool) -> list[Path]:
    own = f"(par_)?{field.name}|par_forked_kernels|nist_kernels" if with_teams else field.name
    pattern = re.compile(f"ecc_({own}|{field.name}_dual)")
    return [x for x in configuration.sources if x.suffix == ".S" and pattern.fullmatch(x.stem)]


def _kernel_names(sources: Sequence[Path]) -> list[str]:
    listed = (name for path in sources for name in _KERNEL.findall(path.read_text("utf-8")))
    return list(dict.fromkeys(listed))


def _linked(curve: NamedCurve, chip: Chip, root: Path, *, is_small: bool = False) -> _Build:
    """Links all of the files that are named for the curve's field."""
    field, with_teams = curve.field, curve.field.has_shared_columns and not is_small
    settings = [_SMALL] if is_small else [STUDY] if with_teams else []
    configuration = replace(Configuration.of([curve], *settings, max_cores=MAX_CORES), root=root)
    sources = _kernel_files(configuration, field, with_teams=with_teams)
    units = compiler.compile_units(sources, configuration.options(LIBRARY_FLAGS), chip=chip)
    labels = {label for unit in units for label in unit.labels}
    names = [*_kernel_names(sources), *(f"ecc_{field.name}_{name}" for name in _ENTRIES)]
    start = "".join(f"bl {name}\n" for name in names if name in labels)
    keeper = assemble(f".globl _start\n_start:\n{start}", "roots", chip)
    return _Build(field, linker.link([keeper, *units], chip=chip), sources, is_small=is_small)


class _Build:
    """The kernels of one field, as they lie in an image."""

    def __init__(
        self, field: Field, image: XeImage, sources: Sequence[Path], *, is_small: bool
    ) -> None:
        self.field, self.image, self._prefix = field, image, f"ecc_{field.name}_"
        self.only_in_scripts = [*ONLY_IN_SCRIPTS, *([Op.GATHER] if is_small else [])]
        """C cannot ask for these. It gathers only in a build that has tables."""
        own = (name for name in _kernel_names(sources) if name.startswith(self._prefix))
        self.kernels = [name for name in own if name in image.addresses]
        # ECC_ALIGNS_ELEMENTS
        self.alignment = 8 if image.chip.has_dual_issue and field.words % 2 == 0 else 4
        self.entered: set[str] = set()
        self._stack_words = dict(image.stack_words)

    def has(self, name: str) -> bool:
        return self.symbol(name) in self.image.addresses

    def symbol(self, name: str) -> str:
        return self._prefix + name

    def call(
        self,
        function: str,
        arrays: Sequence[Array],
        arguments: Sequence[Value],
        kept: Sequence[int] = (),
        on_token: Callable[[str, Value], None] | None = None,
    ) -> Core:
        """Its frame may be as deep as it tells the linker."""
        if function not in self._stack_words:
            raise UnprovedError(f"the image does not declare the stack of {function}")
        core = Core(self.image, arrays, self._stack_words[function])
        core.on_token = on_token or core.on_token
        try:
            core.call(function, *arguments, kept=kept)
        finally:
            self.entered |= core.entered
        return core

    def table(self, name: str, columns: int) -> Iterator[list[list[str]]]:
        """For each count of cores, the row of kernels that each of them is given."""
        pointer = self.call(self.symbol(name), [], []).registers[0]
        assert isinstance(pointer, Opaque)
        data = self.image.contents[self.image.code_bytes + number(pointer.offset) :]
        words = (int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4))
        for cores in COLUMN_CORES:
            if not (first := next(words)):  # the table ends at the build's most cores
                return
            entries = map(self.image.name_at, itertools.chain([first], words))
            yield [[next(entries) for _ in range(columns)] for _ in range(cores)]


def _prove_whole(build: _Build, op: Op) -> None:
    """As a script calls it, and as C does."""
    is_reduce = op is Op.REDUCE
    for contract in Contract.cases(build.field, op):
        r, a, b = contract.arrays(4 if is_reduce else build.alignment)
        c = contract.subtrahend(r)
        arguments = r.address, a.address, b.address, c.address if op in FUSED else contract.digit
        build.call(build.symbol(op.name.lower()), (r, a, b, c), arguments)
        contract.prove(r.contents())
        entry = "apply_reduce" if is_reduce else "apply"
        if op not in build.only_in_scripts and build.has(entry):
            r, a, b = contract.arrays(r.alignment)
            b = contract.digit_in_memory if op in USES_DIGIT else b
            addresses = r.address, a.address, b.address
            build.call(build.symbol(entry), (r, a, b), (*addresses, op), _CALLEE_SAVED)
            contract.prove(r.contents())


def _prove_nist(build: _Build, op: Op) -> None:
    contract = Contract(build.field, op, is_plain=True)
    arrays = contract.arrays(4 if op is Op.REDUCE else build.alignment)
    build.call(build.symbol(f"nist_{op.name.lower()}"), arrays, [x.address for x in arrays])
    contract.prove(arrays[0].contents())


class _Team:
    """One shared product. Each word of the buffer is written once, and only the first core reads
    any, so no order of the others matters."""

    def __init__(self, build: _Build, op: Op) -> None:
        self._build, self._contract = build, Contract(build.field, op)
        self._r, self._a, self._b = self._contract.arrays()
        size = 4 * BUFFER_ELEMENTS * build.field.words
        self._buffer = Array("the buffer", size, is_writable=True, is_written_once=True)

    def _share(self, kernel: str) -> None:
        arrays = replace(self._buffer, is_readable=False), self._a, self._b
        self._build.call(kernel, arrays, [array.address for array in arrays])

    def prove_merged(self, shares: Sequence[str], merge: str) -> None:
        for share in shares:
            self._share(share)
        arrays = self._r, self._buffer
        self._build.call(merge, arrays, [array.address for array in arrays])
        self._contract.prove(self._r.contents())

    def prove_with_lead(self, lead: str, *helpers: str) -> None:
        """A helper runs as late as it can: when the lead waits for it. That is the worst case, for
        a word of the buffer that is read too soon, and for a word of r that is written too soon."""
        links = {Opaque(f"the link to core {n}"): x for n, x in enumerate(helpers, 1)}
        expected = {link: ["outct", "chkct"] for link in links}

        def on_token(mnemonic: str, link: Value) -> None:
            if not isinstance(link, Opaque) or expected.get(link, [])[:1] != [mnemonic]:
                raise UnprovedError(f"this {mnemonic} is out of turn")
            if expected[link].pop(0) == "chkct":
                self._share(links[link])

        private = Opaque("a word of the member that is not the kernel's")
        member = Array.of("the member", [self._buffer.address, *[private] * 4, *links])
        arrays = self._r, self._a, self._b, member
        addresses = [array.address for array in arrays]
        self._build.call(lead, [*arrays, self._buffer], addresses, on_token=on_token)
        if any(expected.values()):
            raise UnprovedError("it does not start every helper and wait for it")
        self._contract.prove(self._r.contents())


def _team_proofs(build: _Build) -> Iterator[Proof]:
    for team in build.table("team_kernels", 2) if build.has("team_kernels") else ():
        for column, op in enumerate(shared_ops(build.field)):
            kernels = [row[column] for row in team]
            name = f"{kernels[0]}, with {', '.join(kernels[1:])}"
            yield name, partial(_Team(build, op).prove_with_lead, *kernels)
    for forked in build.table("forked_kernels", 3) if build.has("forked_kernels") else ():
        for column, op in enumerate(shared_ops(build.field)):
            shares = [row[column] for row in forked]
            name = f"{forked[0][2]}, after {', '.join(shares)}"
            yield name, partial(_Team(build, op).prove_merged, shares, forked[0][2])


def _proofs(build: _Build, note: str) -> Iterator[Proof]:
    for op in Op:
        if (name := build.symbol(op.name.lower())) in build.kernels:
            yield name + note, partial(_prove_whole, build, op)
        if (name := build.symbol(f"nist_{op.name.lower()}")) in build.kernels:
            yield name, partial(_prove_nist, build, op)
    yield from _team_proofs(build)


def _findings(build: _Build, only: str, note: str = "") -> list[Finding]:
    found = attempt_all(_proofs(build, note), only)
    unreached = (name for name in build.kernels if name not in build.entered and not only)
    return found + [Finding(name + note, "no proof runs it") for name in unreached]


def prove(chip: Chip, curve: NamedCurve, root: Path, only: str = "") -> list[Finding]:
    """On XS1, a build with no tables for G has smaller forms of some kernels."""
    found = _findings(_linked(curve, chip, root), only)
    if not chip.has_dual_issue and curve.field.kind is not FieldKind.F25519:
        found += _findings(_linked(curve, chip, root, is_small=True), only, " in a small build")
    return found


def prove_image(image: XeImage, field: Field) -> list[Finding]:
    """Proves whichever of the field's kernels one tile's image holds."""
    sources = _kernel_files(Configuration(), field, with_teams=True)
    is_small = any(_HAS_NO_TABLES.fullmatch(name) for name in image.addresses)
    return _findings(_Build(field, image, sources, is_small=is_small), "")
