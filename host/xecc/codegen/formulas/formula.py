"""A formula: a straight-line program over field operations on a file of registers."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

TABLE_ENTRIES = 8
"""Of each table of points: the odd multiples 1 to 15, or a comb's sums of four teeth."""


class Op(IntEnum):
    """The numbers are those of the interpreters' jump tables.

    No port's own interpreter meets one from ADD_TWICE up. Those are Curve25519's or lib_ecc_par's,
    or become two steps in a list.
    """

    END = 0
    NOTHING = 1
    MUL = 2
    SQR = 3
    ADD = 4
    SUB = 5
    COPY = 6
    SELECT = 7
    NEGATE_IF = 8
    THREE_HALVES = 9
    SUB_TWICE = 10
    GATHER = 11
    SCATTER = 12
    REDUCE = 13
    SELECT_BY_BIT_1 = 14
    SELECT_BY_BIT_2 = 15
    ADD_TWICE = 16
    ADD_A24 = 17
    TIMES_6 = 18
    MUL_SUB = 19
    SQR_SUB = 20
    HAND_OVER = 21


PRODUCTS = (Op.MUL, Op.SQR)
FUSED = {Op.MUL_SUB: Op.MUL, Op.SQR_SUB: Op.SQR}
"""A product less a last operand, with the product's own operation. Where there is no kernel for
both, the product goes to the result's register first, so that is never the last operand's."""
SELECTS = (Op.SELECT, Op.SELECT_BY_BIT_1, Op.SELECT_BY_BIT_2)
"""By the bit of the digit that each reads."""
USES_DIGIT = (*SELECTS, Op.NEGATE_IF, Op.GATHER, Op.SCATTER)
UNARY = (
    Op.SQR,
    Op.SQR_SUB,
    Op.COPY,
    Op.NEGATE_IF,
    Op.THREE_HALVES,
    Op.TIMES_6,
    Op.GATHER,
    Op.SCATTER,
)
"""Those that have no operand b."""

_NOTATION = {
    Op.MUL: "{} * {}",
    Op.SQR: "{}^2",
    Op.ADD: "{} + {}",
    Op.SUB: "{} - {}",
    Op.COPY: "{}",
    Op.NEGATE_IF: "+-{}",
    Op.THREE_HALVES: "3/2 {}",
    Op.SUB_TWICE: "{} - 2 {}",
    Op.ADD_TWICE: "{} + 2 {}",
    Op.ADD_A24: "{} + 121665 {}",
    Op.TIMES_6: "6 {}",
    Op.MUL_SUB: "{} * {} - {}",
    Op.SQR_SUB: "{}^2 - {}",
} | dict.fromkeys(SELECTS, "{} or {}")


class Register(IntEnum):
    """The registers through which C and the formulas exchange values."""

    X1 = 0
    Y1 = 1
    Z1 = 2
    X2 = 3
    Y2 = 4
    Z2 = 5
    C1 = 6
    C2 = 7
    X3 = 8  # these two are temporaries in any formula that does not name them
    Y3 = 9
    TABLE_X = 20
    TABLE_Y = TABLE_X + TABLE_ENTRIES
    TABLE_Z = TABLE_Y + TABLE_ENTRIES


TABLES = range(Register.TABLE_X, Register.TABLE_Z + TABLE_ENTRIES)


@dataclass(frozen=True)
class Node:
    op: Op
    sources: tuple[int | Register, ...]
    """A Register is the value that it held when the formula began; an int is an earlier node."""
    stands_alone: bool = False
    """Whether a product must not be fused with the subtraction after it (fusion.py)."""


@dataclass(frozen=True)
class Value:
    """Lets a formula be written as algebra."""

    formula: Formula
    source: int | Register

    def apply(self, op: Op, *others: Value) -> Value:
        return self.formula.add(Node(op, (self.source, *(other.source for other in others))))

    def __add__(self, other: Value) -> Value:
        return self.apply(Op.ADD, other)

    def __sub__(self, other: Value) -> Value:
        return self.apply(Op.SUB, other)

    def __mul__(self, other: Value) -> Value:
        return self.apply(Op.MUL, other)

    def times_at_once(self, other: Value) -> Value:
        """A product that is not to wait for what will be taken from it."""
        return self.formula.add(Node(Op.MUL, (self.source, other.source), stands_alone=True))

    def sqr(self) -> Value:
        return self.apply(Op.SQR)

    def three_halves(self) -> Value:
        return self.apply(Op.THREE_HALVES)

    def times_6(self) -> Value:
        return self.apply(Op.TIMES_6)

    def less_twice(self, other: Value) -> Value:
        return self.apply(Op.SUB_TWICE, other)

    def negate_if_odd(self) -> Value:
        return self.apply(Op.NEGATE_IF)

    def or_if_odd(self, other: Value) -> Value:
        return self.apply(Op.SELECT, other)


@dataclass(eq=False)
class Formula:
    nodes: list[Node] = field(default_factory=list)
    writes: dict[int, Register] = field(default_factory=dict)
    """The named register, or table, that a node writes. Any other node gets a temporary."""
    _numbers: dict[str, int] = field(default_factory=dict)

    def read(self, *registers: Register) -> list[Value]:
        return [Value(self, register) for register in registers]

    def add(self, node: Node) -> Value:
        # By its text, because a Register equals the int of the same value.
        if repr(node) not in self._numbers:
            self._numbers[repr(node)] = len(self.nodes)
            self.nodes.append(node)
        return Value(self, self._numbers[repr(node)])

    def gather(self, table: Register) -> Value:
        """The entry that the digit indexes."""
        return Value(self, table).apply(Op.GATHER)

    def scatter(self, table: Register, value: Value) -> None:
        self.writes[value.apply(Op.SCATTER).source] = table

    def hand_over(self, last: Register) -> None:
        """Offers the registers from X1 to `last` to a core outside the team (ecc_par_relay.h)."""
        self.add(Node(Op.HAND_OVER, tuple(map(Register, range(last + 1)))))

    def write(self, **results: Value) -> None:
        """Names the results, all at once. One is copied if its register cannot take it in time."""
        for name, value in results.items():
            register, node = Register[name], value.source
            if isinstance(node, Register) or node in self.writes or self._too_soon(node, register):
                self.nodes.append(Node(Op.COPY, (node,)))
                node = len(self.nodes) - 1
            self.writes[node] = register

    def _too_soon(self, node: int, register: Register) -> bool:
        """Whether some reader of the register's old value has to wait for `node`."""
        before = self.predecessors()
        pending = [reader for reader in self.readers(register) if reader != node]
        seen = set(pending)
        while pending:
            fresh = before[pending.pop()] - seen
            seen |= fresh
            pending += fresh
        return node in seen

    def readers(self, source: int | Register) -> list[int]:
        return [
            index
            for index, node in enumerate(self.nodes)
            if any(s == source and type(s) is type(source) for s in node.sources)
        ]

    def predecessors(self) -> list[set[int]]:
        """For each node, those that must finish first within one run of the formula."""
        before = [{s for s in node.sources if not isinstance(s, Register)} for node in self.nodes]
        for node, register in self.writes.items():
            before[node] |= set(self.readers(register)) - {node}
        return before

    def in_order(self) -> list[int]:
        """The nodes as they were written, but for one that has to wait for its register."""
        before, done = self.predecessors(), dict[int, None]()
        while len(done) < len(before):
            done[next(n for n, b in enumerate(before) if n not in done and b <= done.keys())] = None
        return list(done)

    def carried(self) -> list[set[int]]:
        """For each node, those of the previous run that must finish first, if runs overlap."""
        before = [set(self.readers(node)) for node in range(len(self.nodes))]
        for node, register in self.writes.items():
            for reader in self.readers(register):
                before[reader].add(node)
        return before

    def name_of(self, source: int | Register) -> str:
        """A result is named for its register, with a dash, and any other node by its number."""
        if isinstance(source, Register):
            return source.name
        return f"{self.writes[source].name}'" if source in self.writes else f"t{source + 1}"

    def describe(self, node: int) -> str:
        op, sources = self.nodes[node].op, list(map(self.name_of, self.nodes[node].sources))
        form = _NOTATION.get(op, f"{op.name.lower()}({', '.join(['{}'] * len(sources))})")
        return f"{self.name_of(node)} = {form.format(*sources)}"

    @property
    def first_temporary(self) -> int:
        is_named = Register.X3 in self.writes.values() or self.readers(Register.X3)
        return Register.Y3 + 1 if is_named else Register.X3.value

    @property
    def uses_tables(self) -> bool:
        return any(node.op in (Op.GATHER, Op.SCATTER) for node in self.nodes)

    @property
    def digest(self) -> str:
        names = [[getattr(s, "name", s) for s in (node.op, *node.sources)] for node in self.nodes]
        written = {node: register.name for node, register in self.writes.items()}
        return hashlib.sha256(repr((names, written)).encode()).hexdigest()[:12]


@dataclass(eq=False)
class Grouped(Formula):
    """Several formulas as one: each reads what those before it have written."""

    _latest: dict[Register, Value] = field(default_factory=dict)
    _bits_taken: int = 0

    def read(self, *registers: Register) -> list[Value]:
        return [self._latest.get(register, Value(self, register)) for register in registers]

    def gather(self, table: Register) -> Value:
        return self.read(table)[0].apply(Op.GATHER)

    def scatter(self, table: Register, value: Value) -> None:
        self._latest[table] = value.apply(Op.SCATTER)

    def write(self, **results: Value) -> None:
        self._latest |= {Register[name]: value for name, value in results.items()}
        self._numbers.clear()  # the next formula has another digit

    @property
    def first_temporary(self) -> int:
        """X3 and Y3 hold the base, which a later group may need."""
        return Register.Y3 + 1

    def choice(self) -> Op:
        """The selection by the next bit of the digit."""
        self._bits_taken += 1
        return SELECTS[(self._bits_taken - 1) % len(SELECTS)]

    def if_chosen(self, describe: Callable[[], None]) -> None:
        """Runs a formula, and keeps its results only if the next bit of the digit is set."""
        before, select = dict(self._latest), self.choice()
        describe()
        for register, value in list(self._latest.items()):
            if (old := before.get(register, Value(self, register))) != value:
                self._latest[register] = old.apply(select, value)

    def _too_soon(self, node: int, register: Register) -> bool:
        """A copy costs less than a product that waits for another, only to have its register."""
        rivals = [n for n in self.readers(register) if self.nodes[n].op in PRODUCTS]
        is_in_the_way = self.nodes[node].op in PRODUCTS and any(n > node for n in rivals)
        return is_in_the_way or super()._too_soon(node, register)

    def finish(self) -> Formula:
        super().write(**{register.name: value for register, value in self._latest.items()})
        return self
