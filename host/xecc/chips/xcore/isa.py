"""The instruction sets: assembly syntax, encodings, lanes and XS1's instruction-buffer rule."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Flag
from functools import cache, cached_property

from ...base.errors import BuildError
from .chip import XS1, Chip

REGISTERS = {f"r{n}": n for n in range(12)} | {"cp": 12, "dp": 13, "sp": 14, "lr": 15}
BIT_POSITIONS = {**{n: n for n in range(1, 9)}, 16: 9, 24: 10, 32: 11}

# One row is: layout, base (first:second halfword for l2r), slot order, syntax.
# Upper-case letters are operands: U, P and K are immediates, the others registers.
# A trailing * marks an instruction that takes the memory stage, and so cannot fetch.
_TABLE = """
3r 1000 DXY add D,X,Y | 3r 1800 DXY sub D,X,Y | 3r 2000 DXY shl D,X,Y | 3r 2800 DXY shr D,X,Y
3r 3000 DXY eq D,X,Y | 3r 3800 DXY and D,X,Y | 3r 4000 DXY or D,X,Y | 3r c000 DXY lss D,X,Y
3r c800 DXY lsu D,X,Y | 3r 4800 DBI ldw D,B[I]* | 3r 8000 DBI ld16s D,B[I]*
3r 8800 DBI ld8u D,B[I]* | 3r b800 NST set t[T]:N,S
3r 0000 SBU stw S,B[U]* | 3r 0800 DBU ldw D,B[U]* | 3r 9000 DXU add D,X,U | 3r 9800 DXU sub D,X,U
3r a000 DXP shl D,X,P | 3r a800 DXP shr D,X,P | 3r b000 DXU eq D,X,U

2r 0000 ST init t[T]:pc,S | 2r 0800 ST init t[T]:dp,S | 2r 1000 ST init t[T]:sp,S
2r 1800 ST init t[T]:cp,S | 2r 0010 DR getst D,res[R] | 2r 1810 NS tsetmr N,S
2r 0810 SR outt res[R],S | 2r 1010 SR setd res[R],S | 2r 2010 XR eet X,res[R]
2r 2810 XR eef X,res[R] | 2r 2800 DS andnot D,S | 2r 3000 DS sext D,S | 2r 4000 DS zext D,S
2r 8800 DS not D,S | 2r 9000 DS neg D,S | 2r a000 DS mkmsk D,S | 2r 4800 RS outct res[R],S
2r 8010 DR inct D,res[R] | 2r 8810 DR int D,res[R] | 2r a800 SR out res[R],S
2r b000 DR in D,res[R] | 2r b810 DR testct D,res[R] | 2r c010 DR testwct D,res[R]
2r c800 RS chkct res[R],S | 2r 3800 DR getts D,res[R] | 2r 3810 SR setpt res[R],S
2r 9010 DR endin D,res[R] | 2r a810 DR outshr res[R],D | 2r b010 DR inshr D,res[R]
2r b800 DR peek D,res[R] | 2r c000 SR setpsc res[R],S
2r 3010 DP sext D,P | 2r 4010 DP zext D,P | 2r a010 DP mkmsk D,P | 2r 4810 RU outct res[R],U
2r 8000 DU getr D,U | 2r c810 RU chkct res[R],U

1r 07e0 R edu res[R] | 1r 07f0 R eeu res[R] | 1r 0fe0 S waitet S | 1r 0ff0 S waitef S
1r 17e0 R freer res[R] | 1r 17f0 R mjoin res[R] | 1r 1fe0 T start t[T] | 1r 1ff0 R msync res[R]
1r 27e0 S bla S | 1r 27f0 S bau S | 1r 2fe0 S bru S | 1r 2ff0 S set sp,S | 1r 37e0 S set dp,S
1r 37f0 S set cp,S | 1r 3ff0 R setev res[R],r11 | 1r 47e0 S kcall S | 1r 47f0 R setv res[R],r11
1r 4fe0 S ecallf S | 1r 4ff0 S ecallt S | 1r 87e0 R clrpt res[R] | 1r 87f0 R syncr res[R]

0r 07ec - waiteu | 0r 07ed - clre | 0r 07ee - ssync | 0r 07ef - freet | 0r 07fd - kret
0r 07ff - set kep,r11 | 0r 0ffe - get r11,ed | 0r 0fff - get r11,et | 0r 17ee - get r11,id
0r 17ef - get r11,kep | 0r 17fc - get r11,ksp | 0r 0fec - ldw spc,sp[1]* | 0r 0fed - stw spc,sp[1]*
0r 0fee - ldw ssr,sp[2]* | 0r 0fef - stw ssr,sp[2]* | 0r 17fd - ldw sed,sp[3]*
0r 0ffc - stw sed,sp[3]* | 0r 17fe - ldw et,sp[4]* | 0r 0ffd - stw et,sp[4]*

ru6 5000 SK stw S,dp[K]* | ru6 5400 SK stw S,sp[K]* | ru6 5800 DK ldw D,dp[K]*
ru6 5c00 DK ldw D,sp[K]* | ru6 6000 DK ldaw D,dp[K] | ru6 6400 DK ldaw D,sp[K] | ru6 6800 DK ldc D,K
ru6 6c00 DK ldw D,cp[K]* | ru6 7000 CK bt C,K | ru6 7800 CK bf C,K | ru6 e800 RK setc res[R],K

u6 7300 K bu K | u6 7740 K entsp K* | u6 7780 K extsp K | u6 77c0 K retsp K* | u6 7380 K extdp K
u6 7340 K blat K* | u6 73c0 K kcall K | u6 7f40 K ldaw r11,cp[K] | u6 7f00 K getsr r11,K
u6 7b40 K setsr K | u6 7b00 K clrsr K | u6 7b80 K kentsp K* | u6 7bc0 K krestsp K*
u10 d000 K bl K | u10 d800 K ldap r11,K | u10 e000 K bla cp[K]* | u10 e400 K ldw r11,cp[K]*

l3r 07ec SBI stw S,B[I]* | l3r 0fec DXY xor D,X,Y | l3r 17ec DXY ashr D,X,Y
l3r 1fec DBI ldaw D,B[I] | l3r 27ec DBI ldaw D,B[-I] | l3r 2fec DBI lda16 D,B[I]
l3r 37ec DBI lda16 D,B[-I] | l3r 3fec DXY mul D,X,Y | l3r 47ec DXY divs D,X,Y
l3r 4fec DXY divu D,X,Y | l3r 87ec SBI st16 S,B[I]* | l3r 8fec SBI st8 S,B[I]*
l3r afec DXY crc32 D,X,Y | l3r c7ec DXY rems D,X,Y | l3r cfec DXY remu D,X,Y
l3r 97ec DXP ashr D,X,P | l3r a7ec DBU ldaw D,B[-U] | l3r 9fec DBU ldaw D,B[U]
l3r 97ed SRP outpw res[R],S,P | l3r 97ee DRP inpw D,res[R],P

l2r f800:07ec DS bitrev D,S | l2r f810:07ec DS byterev D,S | l2r f800:0fec DS clz D,S
l2r f800:17ec ST init t[T]:lr,S | l2r f810:17ec DS get D,ps[S] | l2r f800:1fec SR set ps[R],S
l2r f810:1fec DR getd D,res[R] | l2r f810:2fec RS setc res[R],S | l2r f810:0fec SR setclk res[R],S
l2r f810:27ec SR settw res[R],S | l2r f800:2fec SR setrdy res[R],S

l4r 07e0 EXYD crc8 D,E,X,Y | l4r 07f0 HXYL maccu H,L,X,Y | l4r 0fe0 HXYL maccs H,L,X,Y
l5r 0000 QLYMH ldivu Q,M,H,L,Y | l5r 0010 DXYCZ ladd C,D,X,Y,Z | l5r 0800 DXYCZ lsub C,D,X,Y,Z
l6r 0000 HXYLVW lmul H,L,X,Y,V,W
"""

# What XS2 added, and what it moved. XS3 has the same, and it alone has cls.
_LATER_TABLE = """
2r 0000 DS byterev D,S | 2r 0800 DS clz D,S | 2r 1000 DS bitrev D,S
l2r f800:07ec ST init t[T]:sp,S | l2r f810:07ec ST init t[T]:pc,S | l2r f800:0fec ST init t[T]:dp,S
l3r b7ec NST set t[T]:N,S | l0r ffec:07ec - kret

2r 2000 DS cls D,S
0r 17ff - nop | u6 7f80 K dualentsp K* | 1r 8fe0 D gettime D | 1r 8ff0 S elate S
l4r 27e0 LBIH ldd H,L,B[I]* | l4r 27f0 LBUH ldd H,L,B[U]* | l3r efec LHU ldd H,L,sp[U]*
l4r 17e0 LBIH std H,L,B[I]* | l4r 17f0 LBUH std H,L,B[U]* | l3r f7ec LHU std H,L,sp[U]*
l5r 1800 DLSHP lextract D,H,L,S,P | l5r 1810 HXSLP linsert H,L,X,S,P | l3r e7ec HLS lsats H,L,S
l3r 9fee HLU zip H,L,U | l3r 9fed HLU unzip H,L,U | l5r 0810 DXYWZ xor4 D,W,X,Y,Z
l4r 0ff0 XYND crcn D,X,Y,N | l5r 2810 DXYAP crc32_inc D,X,Y,A,P | l3r cfed SRN outpw res[R],S,N
"""
_LOST = ("init t[T]:cp,S", "tsetmr N,S")
"""They gave up their codes, and no public source has the new ones."""
_VECTOR_OR_FLOAT = re.compile(r"v[a-z]+\d*|f(add|sub|mul|macc|sexp|mant|make|gt|lt|eq|un)|prefetch")

_BRANCHES = {"bt", "bf", "bu", "bl", "bla", "bau", "bru", "blat", "kcall"}
_EVENTS = {"waiteu", "waitet", "waitef", "clre", "setsr", "clrsr", "getr", "ssync", "freet"}
_TWO_RESULTS = {"crc8", "maccu", "maccs", "ldivu", "ladd", "lsub", "lmul", "ldd"}
_PREFIXABLE = {"ru6": 6, "u6": 6, "u10": 10}
_RELATIVE = {"bt", "bf", "bu", "bl", "ldap"}
_TAKES_POINTER_REGISTERS = {"ldw", "stw", "ldaw", "ldc"}
_BACKWARDS = 0x0400
_PREFIX = 0xF000
_LONG = 0xF800


def _pack3(a: int, b: int, c: int) -> int:
    return (a // 4 + 3 * (b // 4) + 9 * (c // 4)) << 6 | a % 4 << 4 | b % 4 << 2 | c % 4


def _pack2(a: int, b: int) -> int:
    high = a // 4 + 3 * (b // 4)
    return ((27 + high) << 6 if high < 5 else (22 + high) << 6 | 0x20) | a % 4 << 2 | b % 4


class Lane(Flag):
    """Where a short instruction may stand in a bundle. The resource lane has the lower address."""

    RESOURCE = 1
    MEMORY = 2
    EITHER = 3


@dataclass(frozen=True)
class Form:
    """One opcode: an instruction with one kind of operand in each place."""

    layout: str
    bases: tuple[int, ...]
    slots: str
    mnemonic: str
    syntax: str
    uses_memory: bool
    code_of_32: int = BIT_POSITIONS[32]
    """As a bit position. The chip takes 0 and 11; LLVM writes 11, and XMOS's assembler 0."""

    @property
    def lane(self) -> Lane:
        if "res[" in self.syntax or self.syntax.startswith("t[") or self.mnemonic in _EVENTS:
            return Lane.RESOURCE
        needs_memory_lane = self.uses_memory or self.mnemonic in (*_BRANCHES, "set")
        return Lane.MEMORY if needs_memory_lane else Lane.EITHER

    @property
    def takes_prefix(self) -> bool:
        return self.layout in _PREFIXABLE

    @property
    def is_relative(self) -> bool:
        """Whether the immediate is a signed distance from the next instruction.

        It counts halfwords, or in dual issue words from the end of the bundle.
        """
        return self.mnemonic in _RELATIVE

    @property
    def takes_pointer_registers(self) -> bool:
        """Whether cp, dp, sp and lr may stand where r0 to r11 do."""
        return self.layout == "ru6" and self.mnemonic in _TAKES_POINTER_REGISTERS

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches the operands, without spaces; each is a group named after its slot."""
        register = r"r1[01]|r\d"
        if self.takes_pointer_registers:
            register += "|cp|dp|sp|lr"

        def operand(letter: re.Match[str]) -> str:
            text = r"[^,\[\]]+" if letter[0] in "UPK" else register
            return f"(?P<{letter[0]}>{text})"

        return re.compile(re.sub("[A-Z]", operand, re.escape(self.syntax)))

    def size(self, immediate: int = 0) -> int:
        """The length in bytes of the shortest encoding."""
        if self.layout in _PREFIXABLE:
            return 4 if abs(immediate) >> _PREFIXABLE[self.layout] else 2
        return 4 if self.layout.startswith("l") else 2

    def encode(self, operands: Sequence[int], size: int = 0) -> bytes:
        """Encodes operands given in slot order. A size of 4 forces a prefix."""
        fields = [self._field(*pair) for pair in zip(self.slots, operands, strict=True)]
        return b"".join(half.to_bytes(2, "little") for half in self._halfwords(fields, size))

    def _field(self, slot: str, value: int) -> int:
        if slot == "P":
            if value not in BIT_POSITIONS:
                raise BuildError(f"{self.mnemonic} takes 1 to 8, 16, 24 or 32, not {value}")
            return self.code_of_32 if value == 32 else BIT_POSITIONS[value]
        highest = (1 << _PREFIXABLE[self.layout] + 10) - 1 if slot == "K" else 11
        lowest = -highest if self.is_relative else 0
        if slot in "UK" and not lowest <= value <= highest:
            raise BuildError(f"{self.mnemonic} takes {lowest} to {highest}, not {value}")
        return value

    def _halfwords(self, fields: list[int], size: int) -> list[int]:
        base = self.bases[-1]
        if self.layout in _PREFIXABLE:
            bits, immediate = _PREFIXABLE[self.layout], fields[-1]
            high, low = divmod(abs(immediate), 1 << bits)
            short = base | low | (_BACKWARDS if immediate < 0 else 0)
            short |= fields[0] << 6 if self.layout == "ru6" else 0
            return [_PREFIX | high, short] if high or size == 4 else [short]
        if self.layout in ("l0r", "l2r"):
            return [self.bases[0] | _pack(fields), base]
        if not self.layout.startswith("l"):
            return [base | _pack(fields)]
        other = 3 if len(fields) > 3 else 1
        if self.mnemonic in _TWO_RESULTS and fields[0] == fields[other]:
            raise BuildError(f"{self.mnemonic} cannot put both of its results in one register")
        return [_LONG | _pack3(*fields[:3]), base | _pack(fields[3:])]


def _pack(fields: list[int]) -> int:
    if len(fields) < 2:
        return sum(fields)
    return _pack2(*fields) if len(fields) == 2 else _pack3(*fields)


def _read_row(row: str) -> Form:
    layout, bases, slots, mnemonic, *syntax = row.rstrip("* ").split()
    return Form(
        layout,
        tuple(int(base, 16) for base in bases.split(":")),
        slots.strip("-"),
        mnemonic,
        "".join(syntax),
        uses_memory="*" in row,
    )


def _read_table(table: str) -> list[Form]:
    return [_read_row(row) for row in re.split(r"[|\n]", table) if row.strip()]


def _later_forms() -> list[Form]:
    new = _read_table(_LATER_TABLE)
    replaced = {*_LOST, *(f"{form.mnemonic} {form.syntax}" for form in new)}
    kept = (form for form in _XS1_FORMS if f"{form.mnemonic} {form.syntax}" not in replaced)
    return [replace(form, code_of_32=0) for form in (*kept, *new)]


_XS1_FORMS = _read_table(_TABLE)
_LATER_FORMS = _later_forms()


def forms(chip: Chip = XS1) -> list[Form]:
    return _LATER_FORMS if chip.has_dual_issue else _XS1_FORMS


@cache
def _forms_of(mnemonic: str, is_later: bool) -> list[Form]:
    # A register name is also a valid expression, so forms without an immediate go first.
    found = [x for x in (_LATER_FORMS if is_later else _XS1_FORMS) if x.mnemonic == mnemonic]
    return sorted(found, key=lambda form: bool(set(form.slots) & set("UPK")))


def parse(text: str, chip: Chip = XS1) -> tuple[Form, tuple[int | str, ...]]:
    """Returns the form and the operands in slot order: register numbers and expressions."""
    mnemonic, *rest = text.split()
    if mnemonic == "cls" and chip.name != "XS3":
        raise BuildError(f"'cls' is not an {chip.name} instruction")
    if found := _parse(text, chip.has_dual_issue):
        return found
    if _forms_of(mnemonic, chip.has_dual_issue) or mnemonic in ("mov", "nop"):
        raise BuildError(f"{mnemonic} does not take the operands '{' '.join(rest)}'")
    if chip.name == "XS3" and _VECTOR_OR_FLOAT.fullmatch(mnemonic):
        raise BuildError(f"'{mnemonic}': the open toolchain has no vector unit or floating point")
    raise BuildError(f"'{mnemonic}' is not an {chip.name} instruction")


@cache
def _parse(text: str, is_later: bool) -> tuple[Form, tuple[int | str, ...]] | None:
    mnemonic, *rest = text.split()
    operands = "".join(rest)
    if mnemonic == "mov":
        mnemonic, operands = "add", operands + ",0"
    elif (mnemonic, operands) == ("nop", "") and not is_later:
        mnemonic, operands = "add", "r0,r0,0"
    for form in _forms_of(mnemonic, is_later):
        if found := form.pattern.fullmatch(operands):
            return form, tuple(found[s] if s in "UPK" else REGISTERS[found[s]] for s in form.slots)
    return None


def issue(buffered: int, size: int, uses_memory: bool) -> tuple[int, int]:
    """Returns the slots that XS1 spends on an instruction in line, and the bytes left.

    `buffered` counts the bytes of code held from the instruction onwards, on a thread that entered
    at a word boundary. Slots beyond the first are fetch no-ops.
    """
    slots = 1
    if buffered < size:
        slots, buffered = 2, buffered + 4
    fetches = not uses_memory and buffered <= 4
    return slots, buffered - size + (4 if fetches else 0)
