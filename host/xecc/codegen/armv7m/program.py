"""A kernel as straight code on as many values as it likes, before they have registers."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(eq=False)
class Value:
    """A word that instructions may overwrite. Given `home`, it starts at that offset from there."""

    home: tuple[Value, int] | None = None


@dataclass(frozen=True)
class Instruction:
    text: str
    """With {0}, {1} and so on for the values that it writes, and then for those that it reads."""
    writes: tuple[Value, ...]
    reads: tuple[Value, ...]


@dataclass(frozen=True)
class Shifted:
    value: Value
    shift: str


Operand = Value | Shifted | int


def lsl(value: Value, bits: int) -> Operand:
    """To the right, if `bits` is negative."""
    return Shifted(value, f"ls{'l' if bits > 0 else 'r'}#{abs(bits)}") if bits else value


@dataclass
class Program:
    r: Value = field(default_factory=Value)
    a: Value = field(default_factory=Value)
    b: Value = field(default_factory=Value)
    instructions: list[Instruction] = field(default_factory=list)
    table_bytes: int = 0
    """What it takes for itself at the bottom of the frame."""

    def emit(self, text: str, writes: tuple[Value, ...], *reads: Value) -> None:
        self.instructions.append(Instruction(text, writes, reads))

    def new(self, mnemonic: str, *operands: Operand | str) -> Value:
        """The result of an instruction that has one. A string is written as it stands."""
        texts, reads = ["{0}"], list[Value]()
        for operand in operands:
            if isinstance(operand, Value):
                reads.append(operand)
                texts.append(f"{{{len(reads)}}}")
            elif isinstance(operand, Shifted):
                reads.append(operand.value)
                texts.append(f"{{{len(reads)}}},{operand.shift}")
            else:
                texts.append(f"#{operand}" if isinstance(operand, int) else operand)
        self.emit(f"{mnemonic} {','.join(texts)}", (result := Value(),), *reads)
        return result

    def shift(self, value: Value, bits: int) -> Value:
        return self.new("lsl" if bits > 0 else "lsr", value, abs(bits)) if bits else value

    def constant(self, number: int) -> Value:
        if (inverse := number ^ 0xFFFFFFFF) & 0xFFFFFF == 0:  # an immediate is any one byte
            return self.new("mvn", inverse)
        made = self.new("movw", number & 0xFFFF)
        if number >> 16:
            self.emit(f"movt {{0}},#{number >> 16}", (made,), made)
        return made

    def load(self, base: Value, offset: int, mnemonic: str = "ldr") -> Value:
        self.emit(f"{mnemonic} {{0}},[{{1}},#{offset}]", (result := Value(),), base)
        return result

    def element(self, base: Value, words: int) -> list[Value]:
        """Its words, each of which is loaded when it is first needed."""
        return [Value((base, 4 * i)) for i in range(words)]

    def finish(self, words: list[Value]) -> None:
        """Only now is r written, so it may be a or b."""
        for i, word in enumerate(words):
            self.emit(f"str {{0}},[{{1}},#{4 * i}]", (), word, self.r)
