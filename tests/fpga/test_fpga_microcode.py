"""The generator of the ROMs, with no simulator."""

import random
from dataclasses import replace

import pytest

from xecc import curves
from xecc.codegen.formulas import groups
from xecc.codegen.formulas.checker import ScheduleError
from xecc.codegen.vhdl import checks, methods, microcode, scheduler
from xecc.codegen.vhdl.design import Design, Unit, Word
from xecc.codegen.vhdl.microcode import Microcode
from xecc.curves import chains
from xecc.study import chain_lengths, published
from xecc.targets.boards import FPGA

P192 = curves.find("P-192")


def follow(steps):
    u, v = 2, 1
    for step in steps:
        u, v = u + v, v if step == "1" else u
    return u, v


def test_the_papers_examples():
    assert chains.zeckendorf(17) == "100101"
    assert follow("100110" + "0") == (34, 19)  # it leaves the last addition out of its digits
    assert chains.chain_length(34, 19) == 7
    assert chains.chain_length(34, 19, limit=6) is None
    assert chains.chain_length(34, 18) is None
    assert chain_lengths.tries_for(5, 21) == 1  # 12 shares a factor with it, so 13 is the first


def test_recodings_give_their_key():
    rng = random.Random(1)
    for k in (*range(2, 300), *(rng.getrandbits(192) for _ in range(5))):
        steps, digits = chains.euclid_steps(k), chains.zeckendorf(k)
        assert follow(steps)[0] == k
        assert chains.chain_length(*follow(steps)) == len(steps) <= 2.2 * k.bit_length() + 2
        places = (follow("0" * place)[1] for place in range(len(digits)))
        assert sum(p for p, digit in zip(places, digits[::-1], strict=True) if digit == "1") == k
        assert digits[0] == "1"
        assert "11" not in digits


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("double-add/2", {"00": 2, "01": 1, "10": 1, "11": 1}),
        ("double-add/3", {"000": 3, "001": 1, "010": 2, "011": 2, "100": 2, "101": 2, "110": 1}),
    ],
)
def test_the_controller_shifts_as_in_tables_iii_and_iv(method, expected):
    controller = methods.controller(P192, method)
    running = controller.pick(0, "1").state
    assert {digits: controller.pick(running, digits).taken for digits in expected} == expected


def test_no_cell_of_table_v_is_slower_than_the_papers():
    assert tuple(published.TABLE_V) == groups.TABLE_V
    for name, cells in published.TABLE_V.items():
        formula = groups.of_the_paper(name)
        for multipliers, (stages, more) in enumerate(cells, 1):
            words = microcode.words_of(Design(P192, multipliers), formula)
            assert max(words) + 1 <= 192 * stages + more, (name, multipliers)


@pytest.mark.parametrize("curve", FPGA.curves, ids=lambda curve: curve.name)
def test_every_processor_passes_the_checker_and_fits_the_papers_ram(curve):
    for multipliers, word_bits in ((1, 1), (2, 17), (3, 1), (4, 1), (4, 17)):
        for name in methods.NAMES:
            code = Microcode(Design(curve, multipliers, word_bits), methods.controller(curve, name))
            assert code.ram_words <= 32
            assert code.key_words <= 128


@pytest.mark.parametrize("name", methods.NAMES)
def test_a_method_is_called_constant_time_only_if_every_key_runs_the_same_routines(name):
    controller, rng = methods.controller(P192, name), random.Random(name)
    keys = [1, 2, P192.n - 1, *(rng.getrandbits(bits) for bits in (60, 191, 191))]
    runs = {tuple(d.routine for d in controller.run(methods.digits_of(name, k, 192))) for k in keys}
    assert (len(runs) == 1) == methods.is_constant_time(name)


def moved(words, clock, to):
    """The load of one word goes to another clock."""
    word = words[clock]
    there = replace(words.get(to, Word()), load=word.load, a=word.a, b=word.b)
    return words | {clock: replace(word, load=Unit.NONE), to: there}


def test_the_checker_finds_planted_faults():
    design = Design(P192, 2)
    formula, words = scheduler.schedule(design, groups.of_the_paper("PD-PA"))
    checks.check(design, formula, words)
    loads = [clock for clock, word in words.items() if word.load is not Unit.NONE]
    stores = [clock for clock, word in words.items() if word.store is not Unit.NONE]
    planted = [
        *(words | {at: replace(words[at], a=words[at].a ^ 1)} for at in loads),
        *(words | {at: replace(words[at], r=words[at].r + 32)} for at in stores),
        *(words | {at: replace(words[at], store=Unit.NONE)} for at in stores),
        *(moved(words, at, at - 1) for at in loads[1:]),
        words | {max(words) + 1: Word(store=Unit.ADDER, r=31)},
    ]
    for faulty in planted:
        with pytest.raises(ScheduleError):
            checks.check(design, formula, faulty)
    with pytest.raises(ScheduleError, match="there is no MULTIPLIER_2"):
        checks.check(Design(P192, 1), formula, words)


class Hasty(Design):
    """A scheduler that is wrong about the machine."""

    @property
    def machine(self):
        return Design(self.curve, self.multipliers).machine

    @property
    def product_clocks(self):
        return super().product_clocks - 1


def test_the_checker_finds_a_multiplier_that_is_loaded_too_soon():
    formula, words = scheduler.schedule(Hasty(P192, 1), groups.of_the_paper("PA"))
    with pytest.raises(ScheduleError, match="while it works"):
        checks.check(Design(P192, 1), formula, words)


def test_the_checker_finds_a_word_that_is_read_as_it_is_written():
    formula = scheduler.Lowered()
    x, y = formula.read(groups.R.X1, groups.R.Y1)
    formula.write(X1=x + y, Z1=x - y)
    words = {0: Word(Unit.ADDER, 0, 1), 3: Word(Unit.SUBTRACTOR, 0, 1, store=Unit.ADDER, r=0)}
    with pytest.raises(ScheduleError, match="read on the clock that writes it"):
        checks.check(Design(P192, 1), formula, words | {6: Word(store=Unit.SUBTRACTOR, r=2)})
