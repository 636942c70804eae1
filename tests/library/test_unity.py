"""Builds and runs the Unity suites of tests/c: under sanitizers, and on the simulator."""

import re
import subprocess
from dataclasses import replace

import pytest

from support import copy_libraries, every_curve, long, plant, run
from xecc import curves
from xecc.base import downloads
from xecc.base.project import ROOT
from xecc.chips.xcore import hosted
from xecc.chips.xcore.simulator import Stalls
from xecc.commands.xmos import UNITY_MACROS
from xecc.curves import CURVES, api, curve25519
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

pytestmark = pytest.mark.usefixtures("unity")
FOLDER = ROOT / "tests" / "c"
ADDRESSES = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
THREADS = ("-fsanitize=thread",)


def named(*names):
    return [curves.find(name) for name in names]


def files_of(suite):
    return [FOLDER / f"test_{suite}.c", FOLDER / "support.c", downloads.unity() / "unity.c"]


def assert_passed(output, status):
    assert re.search(r"\n[1-9]\d* Tests 0 Failures 0 Ignored", output), output
    assert status == 0, output


def run_natively(suite, configuration, sanitizers):
    options = configuration.options(("-O2", "-g", *sanitizers)).extended((downloads.unity(),))
    program = hosted.build([*files_of(suite), *configuration.sources], options)
    done = subprocess.run([program], capture_output=True, text=True, check=False)
    return done.stdout + done.stderr, done.returncode


def simulate(suite, configuration, *macros, **settings):
    options = configuration.options(("-Os",)).extended(
        (downloads.unity(),), (*UNITY_MACROS, *macros)
    )
    simulator = run(xcore.build(files_of(suite), configuration, options), **settings)
    return simulator.stdout.getvalue().decode(), simulator.exit_status


@long
@pytest.mark.parametrize("suite", ["field", "api", "par"])
def test_under_address_and_undefined_behaviour_sanitizers(suite):
    assert_passed(*run_natively(suite, Configuration.of(CURVES, *api.ALL_HASHES), ADDRESSES))


@long
@pytest.mark.parametrize("sanitizers", [ADDRESSES, THREADS], ids=["addresses", "threads"])
def test_25519_under_sanitizers(sanitizers):
    configuration = Configuration.of([CURVES[0], *curve25519.CURVES], max_cores=8)
    assert_passed(*run_natively("25519", configuration, sanitizers))


@long
def test_25519_with_random_stalls():
    assert_passed(*simulate("25519", Configuration.of(curve25519.CURVES), stalls=Stalls(1)))


@long
@pytest.mark.parametrize(
    ("suite", "sanitizers", "names"),
    [
        ("par", THREADS, ["P-256", "secp256k1", "K-163", "B-163", "K-233"]),
        ("splits", THREADS, ["secp128r1", "K-163"]),
        ("splits", ADDRESSES, ["secp128r1", "K-163"]),
        ("study", THREADS, ["secp128r1", "K-163"]),
        ("study", ADDRESSES, ["secp128r1", "K-163"]),
    ],
    ids=["par-threads", "splits-threads", "splits-addresses", "study-threads", "study-addresses"],
)
def test_every_core_count_on_threads(suite, sanitizers, names):
    configuration = Configuration.of(named(*names), api.STUDY, max_cores=8)
    assert_passed(*run_natively(suite, configuration, sanitizers))


@long
def test_thread_sanitizer_sees_a_step_that_does_not_wait(tmp_path):
    configuration = Configuration.of(named("secp128r1"), max_cores=2)
    lists = copy_libraries(tmp_path) / "lib_ecc_par/src/team/ecc_par_lists.c"
    wait = "ecc_par_wait(member->links[peer - 1]);"
    too_soon = "ecc_step copy = {ECC_OP_COPY, list[1].a, list[1].a, 0}; "
    too_soon += "ecc_take_step(member->field, &copy, member->registers, digit);"
    plant(lists, wait, f"{too_soon} {wait}")
    output, status = run_natively("par", replace(configuration, root=tmp_path), THREADS)
    assert status != 0
    assert "data race" in output


@every_curve
@pytest.mark.parametrize("suite", ["field", "api"])
def test_on_the_simulator(suite, curve):
    assert_passed(*simulate(suite, Configuration.of([curve])))


@long
@pytest.mark.parametrize(
    "curve", named("P-256", "secp256k1", "K-163", "B-163"), ids=lambda c: c.name
)
@pytest.mark.parametrize(
    ("suite", "method"), [("par", 0), ("splits", 1), ("splits", 2), ("splits", 3)]
)
def test_on_the_simulator_with_random_stalls(suite, method, curve):
    configuration = Configuration.of(
        [curve], *([api.STUDY] if suite == "splits" else []), max_cores=8
    )
    assert_passed(
        *simulate(
            suite, configuration, f"TESTED_METHOD={method}", stalls=Stalls(curve.number, 1000)
        )
    )


@pytest.mark.parametrize("curve", named("secp256k1", "B-163"), ids=lambda c: c.name)
def test_the_published_methods_with_random_stalls(curve):
    configuration = Configuration.of([curve], api.STUDY)
    assert_passed(*simulate("study", configuration, stalls=Stalls(curve.number, 1000)))


@long
@pytest.mark.parametrize(
    ("names", "setting"),
    [
        (["secp128r1", "K-163"], "ECC_CONF_PORTABLE=1"),
        (["secp160r1", "K-163"], "ECC_CONF_COMB_BLOCKS=0"),
        (["secp160r1", "secp128r1"], "ECC_CONF_COMB_BLOCKS=1"),
        (["secp160r1"], "ECC_CONF_COMB_BLOCKS=2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_configurations_on_the_simulator(names, setting):
    assert_passed(*simulate("par", Configuration.of(named(*names), setting)))
