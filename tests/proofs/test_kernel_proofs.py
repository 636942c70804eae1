"""Every kernel is proved, and no kernel with a planted fault is."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from support import copy_libraries, link_assembly, long, plant, quick_and_long, xecc
from support.operands import expected, operand_pairs
from xecc import curves
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore import calls, compiler, linker
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.codegen import stamp
from xecc.codegen.formulas.formula import Op
from xecc.commands import generate, prove
from xecc.commands.prove import TARGETS
from xecc.curves import CURVES, curve25519
from xecc.proofs import linear, runner, terms
from xecc.proofs.contracts import Contract
from xecc.proofs.terms import UnprovedError
from xecc.proofs.xcore import Core
from xecc.targets import xcore
from xecc.targets.firmware import LIBRARY_FLAGS, Configuration

P256, SMALL, K163 = map(curves.find, ("P-256", "secp128r1", "K-163"))
QUICK_FIELDS = (P256.field, K163.field)
OTHERS = {c.field: c for c in (*CURVES, curve25519.X25519) if c.field not in QUICK_FIELDS}


def faults(curve, target, root=ROOT, only=""):
    found = runner.prove(curve, [target], root, only)[target]
    assert found
    return {x.kernel: x.fault for x in found if x.fault}


def test_p256_and_k163():
    done = xecc("prove", "--curve", "P-256,K-163,B-163")
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == [
        "p256: startkit 56 of 56, xcore200 45 of 45, xcoreai 45 of 45, cortex-m3 12 of 12",
        "gf163: startkit 28 of 28, xcore200 21 of 21, xcoreai 21 of 21, cortex-m3 9 of 9",
        "All 237 proofs hold.",
    ]


@long
@pytest.mark.parametrize("curve", OTHERS.values(), ids=lambda curve: curve.field.name)
def test_every_other_field(curve):
    found = runner.prove(curve, TARGETS)
    assert [x for findings in found.values() for x in findings if x.fault] == []
    assert min(len(found[target]) for target in ("startkit", "xcore200", "xcoreai")) >= 10


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--target atmega128", "choose from startkit, xcore200, xcoreai, cortex-m3"),
        ("--curve P-255", "P-255"),
        ("--target cortex-m3 --curve P-384", "nothing was proved"),
    ],
)
def test_it_does_not_succeed_without_a_proof(arguments, cause):
    done = xecc("prove", *arguments.split())
    assert done.returncode != 0
    assert cause in done.stderr


def edit(root, file, kernel, change):
    """`change` gets the lines of that kernel, from its heading to its return, with no indent and
    with any shared body in place."""
    (path,) = root.glob(f"lib_ecc*/src/arch/*/generated/{file}.S")
    heading = rf"^ECC_(?:FUNCTION|KERNEL)(?:\({kernel},| {kernel} )"
    body = re.search(rf"{heading}.*?\n(?=ECC_END|\tb \.Lnext)", path.read_text(), re.M | re.S)[0]
    whole = re.sub(r'#include "(.*)"\n', lambda x: path.with_name(x[1]).read_text(), body)
    lines = [line.strip() for line in whole.splitlines()]
    changed = change(lines)
    assert changed != lines
    plant(path, body, "\n".join(changed) + "\n")


def first(text):
    return lambda lines: [lines[0], text, *lines[1:]]


def last(text):
    return lambda lines: [*lines[:-1], text, lines[-1]]


def swapped(pattern, wrong, which=0):
    """In that one of the lines that match."""

    def change(lines):
        at = [i for i, line in enumerate(lines) if re.search(pattern, line)][which]
        return [*lines[:at], re.sub(pattern, wrong, lines[at]), *lines[at + 1 :]]

    return change


def carry_dropped(which):
    return swapped(r"^(ladd .*,)(r\d+)$", r"ldc \2,0\n\1\2", which)


OWN, DUAL, TEAM = "ecc_secp128r1", "ecc_secp128r1_dual", "ecc_par_secp128r1"
ON_XCORE = quick_and_long(
    [(OWN, "mul", carry_dropped(-1), "right modulo p")],
    [
        (OWN, "add", first("stw r3,r0[1]"), "may be the same array"),
        (OWN, "add", first("stw r3,r0[4]"), "writes out of bounds"),
        (OWN, "sub", first("stw r3,r2[0]"), "writes word 0 of b"),
        (OWN, "sub", first("ldw r4,r2[4]"), "reads out of bounds"),
        (OWN, "copy", first("stw r3,sp[1]"), "writes out of bounds"),
        (OWN, "copy", swapped("^stw", "ldw"), "does not write word"),
        (OWN, "copy", last("ldc dp,0"), "does not keep dp"),
        (OWN, "apply", last("ldc r7,0"), "does not keep r7", "copy"),
        (OWN, "copy", first("divu r4,r3,r3"), "does not know this divu"),
        (OWN, "select", first("bt r3,0"), "depends on an unknown"),
        (OWN, "select", swapped("^neg", "not"), "result is wrong"),
        (OWN, "scatter", swapped("^sub r8", "add r8"), "result is wrong"),
        (
            OWN,
            "gather",
            swapped("^shr r3,r3,1", "shr r3,r3,2"),
            "result is wrong",
        ),  # a small build's
        (OWN, "three_halves", carry_dropped(-2), "right modulo p"),
        (OWN, "times_6", carry_dropped(-2), "right modulo p"),
        (DUAL, "sqr", swapped("^ladd", "lsub"), "right modulo p"),
        (DUAL, "add", first("ldaw r1,r1[1]"), "misaligned"),
        (
            TEAM,
            "mul_cut2_from_0",
            swapped("^lmul (r\\d+),(r\\d+)", r"lmul \2,\1"),
            "modulo p|multiplies",
        ),
        (
            TEAM,
            "lead_mul_of_3",
            swapped(r"chkct res\[r\d+\],1|^AWAIT.*", "add r0,r0,0", -1),
            "unwritten word",
        ),
        (
            TEAM,
            "lead_sqr_of_2",
            swapped(r"outct res\[r\d+\],1|^START.*", "add r0,r0,0"),
            "out of turn",
        ),
        (TEAM, "mul_fine_from_0", first("ldw r4,r0[0]"), "reads the buffer", "^\\w+merge_fine"),
        (
            TEAM,
            "mul_fine_from_0",
            first("ldc r4,0\nstw r4,r0[0]"),
            "of the buffer twice",
            "^\\w+merge_fine",
        ),
        (
            "ecc_gf163",
            "mul",
            swapped(r"^CL_LO\((r\d+),r\d+,(r\d+),.*", r"mov \1,\2", 12),
            "bit .* is wrong",
        ),
        ("ecc_gf163_dual", "sqr", swapped(r"^zip (r\d+),(r\d+)", r"zip \2,\1"), "wrong|may carry"),
    ],
)


@pytest.mark.parametrize("fault", ON_XCORE, ids=lambda x: f"{x[0]}-{x[1]}-{x[3]}")
def test_a_planted_fault_on_xcore(tmp_path, fault):
    """A fault is looked for in the proofs that name its kernel, unless the row names others."""
    file, kernel, change, cause, *proof = fault
    curve = K163 if "gf163" in file else SMALL
    edit(copy_libraries(tmp_path), file, f"ecc_{curve.field.name}_{kernel}", change)
    only = proof[0] if proof else rf"_{kernel}\b"
    found = faults(curve, "xcoreai" if "dual" in file else "startkit", tmp_path, only)
    assert any(re.search(cause, fault) for fault in found.values()), found


@long
@pytest.mark.parametrize(
    ("field", "kernel", "change", "cause"),
    [
        ("p256", "mul", swapped("^adcs", "adds", -3), "right modulo p"),
        ("p256", "sqr", swapped("^umlal", "umull", 9), "right modulo p"),
        ("p256", "add", first("str r1,[sp,#-4]"), "writes out of bounds"),
        ("p256", "sub", first("mov r4,#0\nstr r4,[r0,#28]"), "may be the same array"),
        ("gf163", "mul", swapped(r"^(and .*)#240", r"\1#112"), "is wrong"),
        (
            "gf163",
            "mul",
            swapped(r"^(add r\d+,sp,r\d+,lsl)#1", r"\1#2"),
            "computes with the caller",
        ),
    ],
)
def test_a_planted_fault_on_the_cortex_m3(tmp_path, field, kernel, change, cause):
    edit(copy_libraries(tmp_path), f"ecc_{field}_armv7m", kernel, change)
    found = faults(P256 if field == "p256" else K163, "cortex-m3", tmp_path, f" {kernel}$")
    assert list(found) == [f"{field} {kernel}"]
    assert re.search(cause, found[f"{field} {kernel}"])


@long
def test_a_kernel_with_no_contract_is_not_passed_over(tmp_path):
    path = copy_libraries(tmp_path) / "lib_ecc/src/arch/xcore/generated/ecc_secp128r1.S"
    name = "ecc_secp128r1_cube"
    new = f"/* 1 slots on XS1 */\nECC_FUNCTION({name}, 0)\nretsp 0\nECC_END({name})"
    plant(path, "#if !ECC_DUAL_ISSUE", f"#if !ECC_DUAL_ISSUE\n{new}")
    assert faults(SMALL, "startkit", tmp_path)[name] == "no proof runs it"


def test_a_frame_deeper_than_declared_is_refused():
    core = Core(link_assembly("entsp 2\nretsp 2"), [], stack_words=1)
    with pytest.raises(UnprovedError, match="deeper than it declares"):
        core.call("_start")


def test_a_right_residue_out_of_range_is_refused():
    contract = Contract(curves.find("P-521").field, Op.ADD)
    _, a, b = contract.arrays()
    carry, words = 0, []
    for x, y in zip(a.contents(), b.contents(), strict=True):
        carry, word = terms.halves(terms.add(x, y, carry))
        words.append(word)
    with pytest.raises(UnprovedError, match="below p"):
        contract.prove(tuple(words))


def test_a_solver_that_gives_up_fails_the_kernel(monkeypatch):
    monkeypatch.setattr(linear, "SOLVER_STEPS", 1)
    assert "Z3 gave up" in faults(P256, "cortex-m3", only="mul")["p256 mul"]


def element(field, value):
    return Buffer(value.to_bytes(4 * field.words, "little"))


def wrong_results(field, session, op, count):
    for a, b in operand_pairs(field, count):
        r = element(field, 0)
        session.call(f"ecc_{field.name}_apply", r, element(field, a), element(field, b), op)
        if r.data != element(field, expected(field, op, a, b)).data:
            yield a, b


CHAIN = """
void ecc_p256_apply(void *r, const void *a, const void *b, unsigned op);
void chain(void *x, void *y, unsigned op) {
    for (int i = 0; i < 500000; i++) { ecc_p256_apply(x, x, y, op); ecc_p256_apply(y, y, x, op); }
}
"""


@long
def test_a_carry_that_a_million_products_do_not_reveal(tmp_path, write):
    """p has three words of 0, so a carry passes one of them only when that word is all ones."""
    edit(copy_libraries(tmp_path), "ecc_p256", "ecc_p256_mul", carry_dropped(-3))
    configuration, field = Configuration(root=tmp_path), P256.field
    units = compiler.compile_units([write("chain.c", CHAIN)], configuration.options(LIBRARY_FLAGS))
    units += [calls.main_unit(["chain"]), xcore.library(configuration)]
    session = Session(Simulator(linker.link(units)))
    x, y = (random.Random(seed).randrange(field.modulus) for seed in "xy")
    session.call("chain", *(buffers := [element(field, x), element(field, y)]), Op.MUL)
    inverse = pow(field.internal(1), -1, field.modulus)
    for _ in range(1_000_000):  # one wrong product would spoil all that follow
        x, y = y, x * y * inverse % field.modulus
    assert [buffer.data for buffer in buffers] == [element(field, v).data for v in (x, y)]
    assert any(wrong_results(field, session, Op.MUL, 3000))
    assert "right modulo p" in faults(P256, "startkit", tmp_path, "_mul$")["ecc_p256_mul"]


@long
@pytest.mark.parametrize("chip", [XS1, XS3], ids=lambda chip: chip.name)
@pytest.mark.parametrize("curve", [SMALL, K163], ids=lambda curve: curve.name)
def test_what_is_proved_after_a_bit_is_flipped_is_still_right(curve, chip):
    field, rng, verdicts = curve.field, random.Random(1), []
    entry = f"ecc_{field.name}_apply"
    image = xcore.callable_image(Configuration.of([curve]), entry, chip=chip)
    for op in rng.choices([Op.MUL, Op.SQR, Op.ADD], k=120 if field.is_binary else 300):
        symbol = image.symbol_at(image.address(f"ecc_{field.name}_{op.name.lower()}"))
        contents = bytearray(image.contents)
        contents[symbol.address - chip.ram.base + rng.randrange(symbol.size)] ^= 1 << rng.randrange(
            4
        )
        changed, contract = replace(image, contents=bytes(contents)), Contract(field, op)
        arrays = contract.arrays(8)
        try:
            Core(changed, arrays, 100).call(
                entry, *(x.address for x in arrays), op, kept=range(4, 11)
            )
            contract.prove(arrays[0].contents())
        except UnprovedError:
            verdicts.append(False)
        else:
            verdicts.append(True)
            assert not any(wrong_results(field, Session(Simulator(changed)), op, 100))
    assert sum(verdicts) < len(verdicts) / 5
    assert any(verdicts) or field.is_binary  # where every register holds something that matters


@long
def test_generating_a_wrong_kernel_fails_and_leaves_a_warning(tmp_path):
    edit(copy_libraries(tmp_path), OWN, "ecc_secp128r1_add", carry_dropped(-1))
    (tmp_path / stamp.PATH).parent.mkdir(parents=True)
    made = {stamp.PATH: stamp.text(ROOT, {})}
    with pytest.raises(ToolError, match="startkit, ecc_secp128r1_add: the result is not"):
        generate.write_and_prove(tmp_path, made, [SMALL])
    assert "did not prove" in stamp.staleness(tmp_path)
    generate.write_and_prove(tmp_path, made, [curve25519.X25519])
    assert (tmp_path / stamp.PATH).read_text() == made[stamp.PATH]


def test_generating_proves_only_the_fields_whose_kernels_changed(tmp_path, monkeypatch):
    proved, folder = [], Path("lib_ecc/src/arch/xcore/generated")
    monkeypatch.setattr(prove, "prove", lambda chosen, root: proved.append(list(chosen)))

    def generated(**texts):
        made = {folder / f"{name}.S": "" for name in ("ecc_p256", "ecc_gf163_dual")}
        made |= {folder / name.replace("__", "."): text for name, text in texts.items()}
        proved.clear()
        made[stamp.PATH] = stamp.text(ROOT, made)
        generate.write_and_prove(tmp_path, made, [P256, K163])
        return proved

    assert generated() == [[P256, K163]]
    assert generated() == []
    assert generated(ecc_gf163_dual__S="changed") == [[K163]]
    assert generated(ecc_gf163_dual__S="changed", ecc_body_p192_copy__h="") == [[P256, K163]]
    generated()
    (tmp_path / folder / "ecc_p256.S").write_text("edited by hand")
    assert generated() == [[P256, K163]]
    with pytest.raises(ToolError, match="must stay under 3,000,000"):
        generated(ecc_p256__S=" " * 3_000_000)
    assert (tmp_path / folder / "ecc_p256.S").read_text() == ""
