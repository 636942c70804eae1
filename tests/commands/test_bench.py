"""xecc bench and xecc profile."""

import json
import re
from dataclasses import replace

import pytest

from support import long, run, stand_in_tools, xecc
from xecc import cli, curves
from xecc.base.errors import ToolError
from xecc.bench import cases, figures, protocol, runner
from xecc.bench.cases import Case
from xecc.bench.stored import Row
from xecc.bench.table import LASTING, METHODS, OPS, SPLITS
from xecc.chips.xcore import captures as xscope
from xecc.chips.xcore import probes
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.probes import Probe, Record
from xecc.chips.xcore.simulator import Simulator
from xecc.targets import application, xcore
from xecc.targets.backend import Choices
from xecc.targets.boards import STARTKIT, XCORE_AI

P256, K163 = curves.find("P-256"), curves.find("K-163")
FIELDS = ["curve", "op", "method", "split", "cores", "cycles", "ram_bytes", "verified"]
FIELDS += ["cores_used", "slots"]


def bench(tmp_path, *arguments):
    done = xecc("bench", *arguments, "--json", tmp_path / "out.json")
    assert done.returncode == 0, done.stderr
    return done, json.loads((tmp_path / "out.json").read_text())


def test_the_default_run(tmp_path):
    done, document = bench(tmp_path)
    results = document.pop("results")
    assert document == {
        "format": 1,
        "target": "startkit",
        "backend": "builtin",
        "clock_hz": 5 * 10**8,
    }
    assert all(list(result) == FIELDS and result["verified"] is True for result in results)
    shown = {tuple(result[name] for name in FIELDS[:5]) for result in results}
    for curve, ops in (("P-256", ["coz-add", "coz-addc"]), ("K-163", [])):
        rows = [(op, "default") for op in ("point-double", "point-add", *ops)]
        for row in [*rows, ("scalar-mul", "ladder"), ("scalar-mul", "double-add")]:
            assert {
                (curve, *row, split, 1 if split == "none" else 4) for split in ("none", *LASTING)
            } <= shown
        assert (curve, "field-mul", "comba", "columns", 4) in shown
    assert "simulator" in done.stdout
    assert f"[{len(results)}/{len(results)}]" in done.stderr
    assert len(done.stderr.splitlines()) == 4
    answer = done.stdout.rpartition("One core against many")[2]
    assert len(answer.splitlines()) <= 24
    assert max(len(line.rstrip()) for line in answer.splitlines()) <= 100
    for name in ("Comba product", "LD doubling", "LD addition", "co-Z ADD", "co-Z ADDC", "ECDH"):
        assert re.search(rf"\n\S+ {name} +[a-z+]+ on \d +[\d.]+ [mu]s +[\d.]+ [mu]s .*\dx", answer)
    recorded = figures.load()["bench"]
    for result in results:
        key = " ".join(str(result[name]) for name in FIELDS[:5])
        assert recorded[key] == figures.recorded_form(Row(**result)), key
    for split, most in (("columns", 8), ("stages", 4), ("columns+stages", 4), ("scheduled", 4)):
        counts = {
            cores for *case, cores in shown if case == ["K-163", "point-add", "default", split]
        }
        assert counts == set(range(2, most + 1))
    assert re.search(r"\nK-163 LD addition +2\.\d of 4, \+\d+% ", done.stdout)


@pytest.mark.parametrize(
    ("case", "split", "target"),
    [
        ("P-256 field-mul default", "columns", 1.1),
        ("K-163 field-mul default", "columns", 1.6),
        ("P-521 field-mul default", "columns", 1.6),
        ("K-571 field-mul default", "columns", 2.2),
        ("P-256 coz-add default", "stages", 1.7),
        ("P-256 coz-addc default", "stages", 2),
        ("K-163 point-double default", "stages", 1.4),
        ("K-163 point-add default", "stages", 1.8),
        ("P-256 scalar-mul ladder", "columns", 1.05),
        ("P-256 scalar-mul ladder", "stages", 2),
        ("P-256 scalar-mul ladder", "columns+stages", 2),
        ("K-163 scalar-mul double-add", "columns", 1.35),
        ("K-163 scalar-mul double-add", "stages", 1.6),
        ("K-163 scalar-mul double-add", "columns+stages", 1.96),
    ],
)
def test_the_recorded_splits_are_speed_ups(case, split, target):
    one, four = (figures.load()["bench"][f"{case} {x}"]["cycles"] for x in ("none 1", f"{split} 4"))
    assert one / four >= target


@long
def test_a_selection_and_its_speed_up(tmp_path):
    done, document = bench(tmp_path, "--curve", "SECP128R1", "--method", "ladder", "--cores", "3")
    (result,) = document["results"]
    assert [result[name] for name in FIELDS[:5]] == [
        "secp128r1",
        "scalar-mul",
        "ladder",
        "scheduled",
        3,
    ]
    fastest = runner.run(Case(curves.find("secp128r1"), "scalar-mul")).cycles
    assert re.search(
        rf"{result['cycles']:,} .* [mu]s +[\d.]+x +{fastest / result['cycles']:.2f}x", done.stdout
    )


@pytest.mark.parametrize("name", ["secp160r1", "B-163"])
def test_every_operation_method_and_split_is_right(name):
    chosen = cases.select([curves.find(name)], OPS, METHODS, SPLITS, [1, 7])
    assert [str(result.case) for result in map(runner.run, chosen) if not result.verified] == []
    assert len(chosen) > 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--curve P-255", "choose from secp128r1, secp160r1, P-192"),
        (
            "--method fast",
            "choose from default, comba, comb, comba-32, comba-16, comba-8, bitwise, nist, ladder",
        ),
        ("--cores 0", "choose from 1, 2, 3, 4, 5, 6, 7, 8"),
        ("--cores 1,,4", "unknown core count ''"),
        ("--op mul", "choose from field-mul"),
        ("--split rows", "choose from none, columns"),
        ("--timing wake=1", "the names are barrier_wake"),
        ("--curve K-163 --op coz-add", "needs a prime curve"),
        ("--op ecdh --split stages", "--op ecdh --method default --split none,scheduled"),
        ("--json missing/out.json", "there is no folder missing"),
    ],
)
def test_a_bad_choice_gets_the_valid_ones(arguments, message):
    done = xecc("bench", *arguments.split())
    assert done.returncode != 0
    assert message in done.stderr


@pytest.mark.parametrize("op", OPS)
def test_the_host_notices_a_wrong_or_missing_result(op):
    board, chip = (XCORE_AI, XS3) if op == "verify-tiles" else (STARTKIT, XS1)
    chosen = [curves.find("secp128r1"), K163]
    case = cases.select(chosen, [op], METHODS, cores=[1], board=board)[0]
    simulator = Simulator(xcore.bench_image(runner.job_for([case]), chip=chip))
    simulator.run()
    (report,) = reports_of(simulator.records)
    is_right = case.workload.is_right
    assert is_right(report.result)
    assert not is_right(bytes([report.result[0] ^ 1]) + report.result[1:])
    assert not is_right(b"")


def test_a_wrong_result_fails_the_run(monkeypatch, capsys):
    monkeypatch.setattr(
        runner, "run_all", lambda chosen, *_: (runner.Result(c, 5, 5, False) for c in chosen)
    )
    assert cli.main(["bench", "--op", "ecdh"]) == 1
    output = capsys.readouterr()
    assert "WRONG" in output.out
    assert "wrong result from: P-256 ecdh" in output.err


def reports_of(records):
    capture = probes.to_vcd(probes.read(application.FOLDER / "config.xscope"), records)
    return list(protocol.read_reports(xscope.read_vcd(capture.splitlines(True))))


def test_any_lost_record_fails_the_run():
    records = [
        Record(probe, 9, value)
        for probe, value in ((0, 0x05090404), (1, 7), (2, 5), (3, 1), (3, 2 << 24), (4, 5))
    ]
    assert reports_of(records) == [
        protocol.Report(Case(P256, "ecdh", "default", "scheduled", 4), 7, b"\0\0\0\1\2")
    ]
    for index in range(len(records)):
        with pytest.raises(ToolError, match="records are missing"):
            reports_of(records[:index] + records[index + 1 :])
    with pytest.raises(ToolError, match="lost packets"):
        reports_of([records[0], Record(255, 9, 1), *records[1:]])


def test_a_capture_of_tools_14_lags_and_is_still_whole(write):
    chosen = [Case(P256, op) for op in ("field-mul", "field-add", "field-sqr")]
    configuration = chosen[0].configuration
    options = xcore.bench_options(configuration).extended(
        includes=(runner.job_for(chosen).plan_folder,)
    )
    records = run(xcore.build(application.sources(), configuration, options)).records

    def lagged(sent):
        capture = write(
            "a.xmt", stand_in_tools.to_xmt(tuple(map(probes.Probe, application.PROBES)), sent)
        )
        return protocol.read_reports(s for s in xscope.read(capture, print) if s.probe.isupper())

    assert list(lagged(records)) == reports_of(records)
    assert [(r.case, r.is_right) for r in lagged(records)] == [(case, True) for case in chosen]
    unflushed = lagged(records[: -len(application.PROBES)])  # as older firmware leaves it
    assert [next(unflushed).case, next(unflushed).case] == chosen[:2]
    with pytest.raises(protocol.CutShortError):
        next(unflushed)
    second_ticks = [index for index, record in enumerate(records) if record.probe == 1][1]
    with pytest.raises(ToolError, match="is out of step"):
        list(lagged(records[:second_ticks] + records[second_ticks + 1 :]))


def test_a_real_capture_has_the_layout_that_we_write(shared):
    real = shared("xscope-captures/memlp-float.vcd").read_text().splitlines()
    assert next(xscope.read_vcd(f"{x}\n" for x in real)) == xscope.Sample(
        "Groundtruth", 1807020000, -5
    )
    ours = probes.to_vcd([Probe("A")], []).splitlines()
    assert ours[:3] + ours[4:] == real[:3] + real[4:6]


def test_a_figure_that_got_worse_is_reported():
    result = runner.run(Case(P256, "field-mul"))
    assert figures.regressions([result], "bench") == []
    (message,) = figures.regressions([replace(result, cycles=result.cycles + 5)], "bench")
    assert message.startswith("Worse than recorded: P-256 field-mul")


def test_the_profile_accounts_for_the_time():
    backend = STARTKIT.backend(choices=Choices(profile=True))
    one, four = (runner.run(case, backend) for case in cases.select([K163], ["ecdh"]))
    work, path = one.profile.bounds
    assert 4 * work == path == pytest.approx(one.cycles, abs=200)
    assert sum(
        four.profile.cycles(u) for (core, _), u in four.profile.usage.items() if core == 0
    ) == pytest.approx(four.cycles, rel=0.01)
    assert four.profile.bounds[0] < four.cycles
    assert 0.9 * four.cycles < four.profile.bounds[1]
    for result in (one, four):
        assert max(result.profile.bounds) <= result.profile.elapsed_cycles < result.cycles + 200
    output = xecc("profile", "--curve", "K-163", "--cores", "4").stdout
    assert re.search(r"\n 2 +ecc_gf163_mul +[\d,]+ +[\d,]+ +0 ", output)


@long
def test_a_setting_can_be_timed(tmp_path):
    selection = "--curve", "secp128r1", "--op", "keygen", "--cores", "1"
    default, small = (
        bench(tmp_path, *selection, *macro)[1]["results"][0]
        for macro in ([], ["-DECC_CONF_COMB_BLOCKS=0"])
    )
    assert small["cycles"] > 2 * default["cycles"]
    assert small["ram_bytes"] < default["ram_bytes"]
    refused = xecc("bench", *selection, "-DECC_PAR_CONF_MAX_CORES=2")
    assert (refused.returncode, "the benchmark sets that macro" in refused.stderr) == (1, True)
