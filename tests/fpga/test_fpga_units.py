"""The hand-written units, in GHDL."""

import itertools
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from support import long, need, plant
from xecc import curves
from xecc.codegen.vhdl.emitter import UNITS

ARITHMETIC = ("multiplier_serial", "multiplier_word", "adder", "subtractor")
every_unit = pytest.mark.parametrize("unit", [*ARITHMETIC, "selector"])


def stressing_pairs(p):
    """Carries that run the whole width or stop at a word, and sums on both sides of 2p."""
    top, rng = 1 << p.bit_length(), random.Random(p)
    edges = [0, 1, p - 1, p, p + 1, 2 * p - 1, top - 1, top, top // 3, (1 << 17) - 1]
    pairs = list(itertools.product(edges, repeat=2))
    for a in (rng.randrange(2, 2 * p - 1) for _ in range(4)):
        pairs += [(a, 2 * p - a + near) for near in (-1, 0, 1)] + [(a, a), (a, a + 1), (a, a - 1)]
        pairs += [(a, rng.randrange(2 * p)), (a, min(2 * (2 * p - a), 2 * p - 1))]
    return pairs


def specification(unit, p, word_bits):
    """The exact result, and the clocks to it and to the next load."""
    size = word_bits if unit == "multiplier_word" else 1
    words = -(-(p.bit_length() + 2) // size)
    radix, clocks = 1 << size * words, words + 1 + (unit == "multiplier_word")

    def product(_, a, b):
        return (a * b + -a * b * pow(p, -1, radix) % radix * p) // radix

    return {
        "adder": (lambda half, a, b: (a + ((b + b % 2 * p) // 2 if half else b)) % (2 * p), 2, 1),
        "subtractor": (lambda _, a, b: (a - b) % (2 * p), 2, 1),
        "selector": (lambda picks_b, a, b: b if picks_b else a, 1, 1),
    }.get(unit, (product, clocks, clocks))


def simulate(folder, unit, p, pairs, word_bits=17, fault=None):
    result_of, latency, interval = specification(unit, p, word_bits)
    flags = (0, 1) if unit in ("adder", "selector") else (0,)
    rows = [(flag, a, b, result_of(flag, a, b)) for a, b in pairs for flag in flags]
    assert all(result < 2 * p for *_, result in rows)
    width = p.bit_length() + 1
    lines = (" ".join([str(flag), *(f"{x:0{width}b}" for x in rest)]) for flag, *rest in rows)
    (folder / "vectors.txt").write_text("\n".join(lines) + "\n")
    sizes = {"WORD_BITS": word_bits, "LATENCY": latency, "INTERVAL": interval, "COUNT": len(rows)}
    (folder / "setting.vhd").write_text(
        "library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all; package setting is "
        f'constant P : unsigned({width - 2} downto 0) := "{p:b}"; '
        f'constant UNIT : string := "{unit}"; '
        + "".join(f"constant {name} : natural := {value}; " for name, value in sizes.items())
        + "end package;"
    )
    sources = [shutil.copy(UNITS / f"ecc_{x}.vhd", folder) for x in (*ARITHMETIC, "selector")]
    if fault:
        plant(folder / f"ecc_{unit}.vhd", *fault)
    sources += ["setting.vhd", Path(__file__).with_name("tb_unit.vhd")]
    subprocess.run([need("ghdl"), "-a", "--std=08", *sources], cwd=folder, check=True)
    command = ["ghdl", "--elab-run", "--std=08", "tb_unit"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@every_unit
@pytest.mark.parametrize("p", [17, 31])
def test_every_pair_of_operands_in_a_tiny_field(tmp_path, unit, p):
    pairs = itertools.product(range(2 * p), repeat=2)
    assert "all right" in simulate(tmp_path, unit, p, pairs, word_bits=3)


@every_unit
@pytest.mark.parametrize("name", ["secp128r1", "secp160r1", "P-192", "P-224", "secp256k1", "P-521"])
def test_operands_that_stress_the_carries(tmp_path, unit, name):
    p = curves.find(name).field.modulus
    assert "all right" in simulate(tmp_path, unit, p, stressing_pairs(p))


@long
@pytest.mark.parametrize(
    ("unit", "fault"),
    [
        ("multiplier_serial", ("('0' & total) +", '("00" & total(N downto 0)) +')),
        ("multiplier_serial", ("left         <= N + 2", "left         <= N + 1")),
        ("multiplier_word", ("sum(WORD_BITS + N + 1 downto", "'0' & sum(WORD_BITS + N downto")),
        ("adder", ("sum - (P & '0')", "sum - P")),
        ("adder", ("halves_b and b(0)", "'0'")),
        ("subtractor", ("+ (P & '0')", "+ P")),
    ],
)
def test_a_planted_fault_is_found(tmp_path, unit, fault):
    p = curves.find("secp128r1").field.modulus
    assert "wrong result" in simulate(tmp_path, unit, p, stressing_pairs(p), fault=fault)
