"""HMAC_DRBG, and the source on the ring oscillator."""

import hashlib
import hmac
import io
import math
import random
import re
from collections import Counter

import pytest

from support import copy_libraries, long, native, plant, xecc
from support.secret_calls import sealed
from xecc import curves
from xecc.audit import AuditedDevice
from xecc.base.project import ROOT
from xecc.chips.observations import Oscillators
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.curves.api import Status
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

RING = Configuration(("ECC_CONF_RING_OSCILLATOR=1",))
DRBG = "ecc_drbg_start", "ecc_drbg_reseed", "ecc_drbg_generate"


class Generator:
    def __init__(self, call):
        self.call, self.state = call, Buffer(bytes(72))

    def __call__(self, name, *inputs):
        self.buffers = [Buffer(data) for data in inputs]
        words = (word for buffer in self.buffers for word in (buffer, len(buffer.data)))
        return self.call(f"ecc_drbg_{name}", self.state, *words)

    def generate(self, size, extra=b""):
        assert self("generate", b"?" * size, extra) == Status.OK
        return self.buffers[0].data


@pytest.fixture
def drbg():
    return Generator(Session(Simulator(xcore.callable_image(Configuration(), *DRBG))).call)


def nist_cases(folder, kind):
    """CAVS 14.3, as Mbed TLS holds it: all the entropy in one field, the nonce second."""
    text = (folder / f"tests/suites/test_suite_hmac_drbg.{kind}.data").read_text()
    rows = re.findall(r"^hmac_drbg_\w+:MBEDTLS_MD_SHA256:(.*)", text, re.MULTILINE)
    assert len(rows) >= 60
    return [[bytes.fromhex(field.strip('"')) for field in row.split(":")] for row in rows]


def test_nists_answers(mbedtls, drbg):
    for seed, personal, first, second, answer in nist_cases(mbedtls, "no_reseed"):
        assert drbg("start", seed, personal) == Status.OK
        assert [drbg.generate(len(answer), extra) for extra in (first, second)][1] == answer
    for entropy, personal, again, first, second, answer in nist_cases(mbedtls, "nopr"):
        assert drbg("start", entropy[:48], personal) == drbg("reseed", entropy[48:], again) == 0
        assert [drbg.generate(len(answer), extra) for extra in (first, second)][1] == answer
    for entropy, personal, first, second, answer in nist_cases(mbedtls, "pr"):
        assert drbg("start", entropy[:48], personal) == Status.OK
        for fresh, extra in ((entropy[48:80], first), (entropy[80:], second)):
            assert drbg("reseed", fresh, extra) == Status.OK  # which is prediction resistance
            made = drbg.generate(len(answer))
        assert made == answer


def test_the_generator_gives_any_length_and_refuses_misuse(drbg):
    seed, key, value = bytes(range(48)), bytes(32), b"\1" * 32
    for tag in (b"\0", b"\1"):
        key = hmac.digest(key, value + tag + seed, "sha256")
        value = hmac.digest(key, value, "sha256")
    stream = b"".join(value := hmac.digest(key, value, "sha256") for _ in range(3))
    assert drbg("generate", b"?", b"") == drbg("reseed", seed, b"") == Status.STATE
    for size in (0, 1, 31, 33, 96):
        assert drbg("start", seed, b"") == Status.OK
        assert drbg.generate(size) == stream[:size]
    before = drbg.state.data
    assert drbg("reseed", seed[:31], b"") == drbg("reseed", bytes(32), b"") == Status.ENTROPY
    assert drbg.state.data == before
    drbg.state.data = sealed(before[:64] + b"\xfe\xff\xff\xff")
    assert drbg.generate(1)
    assert (drbg("generate", b"?", b""), drbg.buffers[0].data) == (Status.ENTROPY, b"\0")
    assert drbg("reseed", seed, b"") == Status.OK
    assert drbg.generate(1)
    for poor in (seed[:47], bytes(48), b"\xff" * 64):
        assert (drbg("start", poor, seed), drbg.state.data) == (Status.ENTROPY, bytes(72))


@long
def test_the_longest_request():
    drbg = Generator(lambda *call: native.call(native.EVERYTHING, *call))
    assert drbg("start", bytes(range(48)), b"") == Status.OK
    assert any(drbg.generate(65536)[-32:])
    assert drbg("generate", bytes(65537), b"") == Status.OUTPUT_SIZE


def ring(function, size, oscillators, configuration=RING, chip=XS1):
    image = xcore.callable_image(configuration, function, chip=chip)
    simulator, output = Simulator(image, oscillators=oscillators), Buffer(b"?" * size)
    status = Session(simulator).call(function, output, size)
    assert simulator.stderr.getvalue().count(b"not random") == 1
    return status, output.data


def longest_run(samples):
    return max(len(run[0]) for run in re.finditer(rb"(.)\1*", samples, re.DOTALL))


def most_matches(samples):
    windows = (samples[at : at + 512] for at in range(0, len(samples), 512))
    return max(window.count(window[0]) for window in windows)


def proportion_cutoff(per_bit):
    """SP 800-90B, 4.4.2: the least count whose chance is at most 2^-20."""
    p = 2 ** (-1 / per_bit)
    chances = [math.comb(512, k) * p**k * (1 - p) ** (512 - k) for k in range(513)]
    return next(k for k in range(513) if sum(chances[k:]) <= 2**-20)


def test_the_cutoffs_are_the_standards():
    source = (ROOT / "lib_ecc/src/hash/ecc_ring.c").read_text()
    given = re.findall(r"[?:] (\d{3})\b", source.partition("PROPORTION_CUTOFF =")[2])
    assert list(map(int, given)) == [proportion_cutoff(n) for n in (1, 2, 4, 8, 16)]
    assert given[:2] == ["311", "410"]  # its table 2


@pytest.mark.parametrize("chip", [XS1, pytest.param(XS3, marks=long)], ids=lambda chip: chip.name)
def test_a_sound_source_gives_bytes_that_depend_on_its_seed(chip):
    made = [ring("ecc_ring_entropy", 40, Oscillators(seed), chip=chip) for seed in (1, 1, 2)]
    assert made[0] == made[1] != made[2]
    assert all(status == Status.OK and len(set(data)) > 30 for status, data in made)
    for faulty in (Oscillators(is_stuck=True), Oscillators(bias=100)):
        assert ring("ecc_ring_entropy", 40, faulty, chip=chip) == (Status.NOISE, bytes(40))


def replayed(samples, size, per_bit):
    """The source's result if its oscillator gives those samples."""
    configuration = Configuration((*RING.defines, f"ECC_CONF_RING_SAMPLES_PER_BIT={per_bit}"))
    image = xcore.callable_image(configuration, "ecc_ring_entropy")
    simulator, output, left, total = Simulator(image), Buffer(b"?" * size), iter([0, *samples]), [0]

    def skip(_, thread):
        total[0] += next(left)
        thread.r[0], thread.pc = total[0] % 2**16, thread.r[15]

    simulator.watch(image.address("ecc_ring_count"), skip)
    return Session(simulator).call("ecc_ring_entropy", output, size), output.data


@long
@pytest.mark.parametrize("per_bit", [1, 8])
def test_each_health_test_fails_just_at_its_cutoff(per_bit):
    each = 320 * per_bit
    sound = random.Random(5).randbytes(1024 + 2 * each).replace(b"\7", b"\10")

    def result(at, stretch):
        samples = sound[:at] + stretch + sound[at + len(stretch) :]
        status, data = replayed(samples, 40, per_bit)
        blocks = (samples[start : start + each] for start in (1024, 1024 + each))
        conditioned = b"".join(hashlib.sha256(block).digest() for block in blocks)[:40]
        assert data == (bytes(40) if status else conditioned)
        return status

    run, matches = 1 + 20 * per_bit, proportion_cutoff(per_bit)
    for at in (
        3,
        1024 - run // 2,
        len(sound) - run,
    ):  # at start-up, across its end, and at the last
        assert [result(at, b"\7" * size) for size in (run - 1, run)] == [Status.OK, Status.NOISE]
    for at in (0, 1024):
        windows = [
            bytes(7 if n * count % 512 < count else 100 + n % 99 for n in range(512))
            for count in (matches - 1, matches)
        ]
        assert [most_matches(window) for window in windows] == [matches - 1, matches]
        assert max(map(longest_run, windows)) < run
        assert [result(at, window) for window in windows] == [Status.OK, Status.NOISE]


@long
def test_a_biased_source_fails_unless_the_estimate_allows_for_it():
    bold = Configuration((*RING.defines, "ECC_CONF_RING_SAMPLES_PER_BIT=1"))
    assert ring("ecc_ring_entropy", 32, Oscillators(bias=80))[0] == Status.OK
    assert ring("ecc_ring_entropy", 32, Oscillators(bias=80), bold) == (Status.NOISE, bytes(32))
    assert ring("ecc_ring_entropy", 32, Oscillators(bias=99)) == (Status.NOISE, bytes(32))


@long
def test_the_example_streams_raw_samples():
    image = xcore.build(
        [ROOT / "examples/ring_samples/main.c"],
        RING,
        RING.options((), private=False).extended(defines=("SAMPLES=21000",)),
    )
    for bias, least, most in ((0, 0, 0.01), (50, 0.48, 0.52)):
        simulator = Simulator(image, oscillators=Oscillators(bias=bias))
        simulator.stdout = io.BytesIO()
        simulator.run()
        samples = simulator.stdout.getvalue()
        assert len(samples) == 21000
        assert least < Counter(samples).most_common(1)[0][1] / 21000 < most
        assert 4.2 < simulator.cycles / XS1.clock_hz < 4.3


@pytest.mark.parametrize("text", ["bias=101", "seed=-1", "seed", "stuck=1", "fast"])
def test_bad_settings_of_the_oscillators_are_refused(text):
    assert "is not seed=" in xecc("run", "--oscillators", text, "a.c").stderr


def faults(configuration):
    device = AuditedDevice(curves.find("P-256"), 1, configuration)
    state, seed = Buffer(bytes(72)), Buffer(bytes(range(48)), is_secret=True)
    assert device._call("ecc_drbg_start", state, seed, 48, 0, 0) == Status.OK
    # Its counter is no secret, so this marks only what goes in.
    assert device._call("ecc_drbg_generate", state, Buffer(bytes(40)), 40, seed, 48) == Status.OK
    assert device._call("ecc_ring_entropy", Buffer(bytes(8)), 8) == Status.OK
    return [finding.faults for finding in device.findings]


@long
def test_no_secret_is_acted_on_or_left_behind(tmp_path):
    assert faults(RING) == [[], [], []]
    source = copy_libraries(tmp_path) / "lib_ecc/src/hash/ecc_ring.c"
    plant(
        source,
        "    s->last = sample;",
        "    if (sample == 3) ecc_wipe_registers(); s->last = sample;",
    )
    assert "branch" in faults(Configuration(RING.defines, root=tmp_path))[2][0]
