"""The assembler against the reference encodings, and against LLVM's disassembler."""

import re
import subprocess

import pytest

from support import link_assembly, need
from xecc import curves
from xecc.base.errors import BuildError
from xecc.bench import runner
from xecc.bench.cases import Case
from xecc.chips.xcore import isa, linker
from xecc.chips.xcore.units import Align, Instruction
from xecc.targets import xcore


def encode(text, size=0):
    form, operands = isa.parse(text)
    return form.encode([int(operand) for operand in operands], size)


def test_every_reference_encoding(shared):
    rows = [line.split("\t") for line in shared("xs1/encodings.tsv").read_text().splitlines()[1:]]
    for text, expected in rows:
        data = bytes(int(byte, 16) for byte in expected.split())
        if text.startswith("ldw r11, cp"):  # two opcodes have this text
            forms = [f for f in isa.forms() if f.mnemonic == "ldw" and "cp" in f.syntax]
            index = int(text[12:-1])
            assert data in [f.encode([11, index][-len(f.slots) :]) for f in forms]
        else:
            assert encode(text) == data, text
    assert len({isa.parse(text)[0] for text, _ in rows}) == len(isa.forms()) - 1


def disassemble(code):
    command = [need("llvm-mc"), "--disassemble", "-triple=xcore"]
    done = subprocess.run(
        command, input=" ".join(map(hex, code)), capture_output=True, text=True, check=True
    )
    assert not done.stderr
    return [isa.parse(line) for line in done.stdout.splitlines()[1:]]


def intended(monkeypatch, case):
    """The image, and each instruction that the linker meant to put in it."""
    meant, check_alignment = [], linker._Linker._check_alignment

    def note(self, chunk):
        """The linker checks each chunk of code once it has its place, in the image's order."""
        for index, item in enumerate(chunk.items):
            if isinstance(item, Instruction):
                meant.append((item.form, self._operands(chunk, index, item)))
            elif isinstance(item, Align) and chunk.section == ".text":
                meant.extend([(isa.parse("nop")[0], [0, 0, 0])] * (self.sizes[chunk][index] // 2))
        check_alignment(self, chunk)

    monkeypatch.setattr(linker._Linker, "_check_alignment", note)
    return xcore.bench_image(runner.job_for([case])), meant


def differences(code, meant):
    seen = [(form, [int(operand) for operand in operands]) for form, operands in disassemble(code)]
    assert len(seen) >= len(meant)
    return [(ours, theirs) for ours, theirs in zip(meant, seen, strict=False) if ours != theirs]


@pytest.mark.parametrize("name", ["P-256", "K-163"])
def test_llvm_reads_a_whole_benchmark_image_as_we_meant_it(monkeypatch, name):
    image, meant = intended(monkeypatch, Case(curves.find(name), "sign", "default", "scheduled", 4))
    code = bytearray(image.contents[: image.code_bytes])
    assert len(meant) > 3000
    assert differences(code, meant) == []
    code[image.address("ecc_word_equal") - 0x10000] ^= 1
    assert len(differences(code, meant)) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("frob r0", "'frob' is not an XS1 instruction"),
        ("add r0, r1", "does not take the operands"),
        ("add r0, r1, 12", "add takes 0 to 11, not 12"),
        ("shl r0, r1, 9", "shl takes 1 to 8, 16, 24 or 32, not 9"),
        ("ldc r0, 65536", "ldc takes 0 to 65535"),
        ("lmul r0, r0, r1, r2, r3, r4", "both of its results in one register"),
        ("ladd r1, r1, r1, r2, r3", "both of its results in one register"),
        ("ldc r0, 1 +", "cannot read the expression"),
        (".macro m", "the directive .macro is not supported"),
        ("_start:", "'_start' is defined twice"),
    ],
)
def test_bad_assembly_is_refused_by_line(text, message):
    with pytest.raises(BuildError, match=f"test.S:3: .*{re.escape(message)}"):
        link_assembly(text)


@pytest.mark.parametrize(("gap", "size"), [(63, 2), (64, 4)])
def test_a_branch_gets_a_prefix_only_when_it_needs_one(gap, size):
    image = link_assembly(f"bu far\n.space {2 * gap}\nfar: bu _start")
    assert image.contents[:size] == encode(f"bu {gap}")
    assert image.address("far") == 0x10000 + size + 2 * gap
