"""The libraries inside someone else's program: other tasks, short resources, garbage and faults."""

import random
import re
import subprocess
from collections import Counter

import pytest

from support import copy_libraries, long, native, plant, quick_and_long, run, xecc
from support.native import EVERYTHING
from xecc import Device, curves
from xecc.base.errors import BuildError, ToolError
from xecc.base.project import ROOT
from xecc.chips.native import host_compiler
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore import calls, compiler, linker
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator, Stalls
from xecc.curves import api, curve25519, oracle
from xecc.curves.api import Status
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

P256, SMALL = curves.find("P-256"), curves.find("secp128r1")
PROGRAMS = ROOT / "tests/c/programs"
WITH_25519 = Configuration.of([SMALL, *curve25519.CURVES], "ECC_CONF_RING_OSCILLATOR=1")


def output_of(name, configuration=WITH_25519, chip=XS3, **settings):
    simulator = run(xcore.build([PROGRAMS / name], configuration, chip=chip), **settings)
    assert simulator.exit_status == 0
    return simulator.stdout.getvalue().decode()


def test_every_public_structure_has_one_size(write):
    headers = sorted(ROOT.glob("lib_*/api/*.h"))
    text = "".join(path.read_text() for path in headers)
    names = re.findall(r"typedef struct \{[^}]*\} (\w+);", text)
    assert len(names) == 8
    includes = "".join(f'#include "{path.name}"\n' for path in headers)
    source = write(
        "a.c", f"{includes}int sizes[] = {{{', '.join(f'sizeof({x})' for x in names)}}};"
    )

    def sizes(configuration):
        assembly, _ = compiler.to_assembly(source, configuration.options((), private=False))
        return re.findall(r"\.long\s+(\d+)", assembly)

    least = Configuration.of([SMALL], api.STUDY, "ECC_CONF_COMB_BLOCKS=0", max_cores=1)
    assert len(sizes(least)) == len(names)
    assert sizes(least) == sizes(EVERYTHING)


@pytest.mark.parametrize(
    "setting",
    quick_and_long(
        ["ECC_CONF_SHA512=1"],
        ["ECC_CONF_P384=1", "ECC_CONF_X25519=1", "ECC_CONF_COMB_BLOCKS=4", "ECC_CONF_PORTABLE=1"],
    ),
)
def test_the_two_libraries_do_not_link_if_their_settings_differ(setting):
    def units(configuration, library):
        return [
            u for u in xcore.library(configuration).all_units() if u.name.startswith(f"{library}/")
        ]

    mixed = [*units(Configuration(), "lib_ecc"), *units(Configuration((setting,)), "lib_ecc_par")]
    with pytest.raises(BuildError, match="is not defined"):
        linker.link([calls.main_unit(["ecc_par_hash_update"]), *mixed])


@pytest.mark.parametrize("setting", ["ECC_CONF_SHA512=0", "ECC_CONF_SHA512=1"])
def test_nor_do_two_files_of_lib_ecc(tmp_path, setting):
    def compiled(name, *defines):
        flags = Configuration((api.UNKNOWN_CPU, *defines)).options(()).preprocessor_flags
        source, made = next(ROOT.glob(f"lib_ecc/src/**/{name}.c")), tmp_path / f"{name}.o"
        search = "-idirafter", compiler.INCLUDE
        subprocess.run([*host_compiler(), "-c", *flags, *search, source, "-o", made], check=True)
        return made

    (tmp_path / "main.c").write_text("int main(void) { return 0; }")
    objects = compiled("ecc_settings"), compiled("ecc_arch_portable", setting)
    command = [*host_compiler(), tmp_path / "main.c", *objects, "-o", tmp_path / "a"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert ("ecc_built_with_p256_longhash_comb8" in said) == setting.endswith("1")


@pytest.mark.parametrize("cores", quick_and_long([1], [4]))
def test_a_message_that_changes_never_gives_the_key_away(cores):
    """The host changes the message at each of many moments of the call, as another core could."""
    function = "ecc_par_ed25519_sign" if cores > 1 else "ecc_ed25519_sign"
    image = xcore.callable_image(WITH_25519, "ecc_ed25519_load_key", function, chip=XS3)
    session, seed, key = Session(Simulator(image)), bytes(range(32)), Buffer(bytes(100))
    assert session.call("ecc_ed25519_load_key", key, Buffer(bytes(32)), 32, Buffer(seed), 32) == 0
    simulator, seen = session.simulator, Counter()
    for size in (32, 256, 257, 600):
        for moment in range(0, 1_500_000 // cores, 50_000 // cores):
            message, signature = Buffer(bytes(size)), Buffer(b"?" * 64)
            due = simulator.cycles + moment

            def change(message=message, due=due):
                if simulator.cycles >= due:
                    simulator.write(message.address + len(message.data) - 1, b"\1")

            simulator.pause_cycles, simulator.on_pause = 5000, change
            status = session.call(function, signature, 64, key, message, size, cores)
            either = [
                curve25519.ED25519.sign(seed, bytes(size - 1) + last) for last in (b"\0", b"\1")
            ]
            assert signature.data in ([bytes(64)] if status else either)
            seen[size > 256, status] += 1
    assert seen.keys() == {(False, Status.OK), (True, Status.OK), (True, Status.CHANGED)}


@pytest.mark.parametrize("stalls", [None, Stalls(1)], ids=["plain", "stalls"])
@long
def test_tasks_take_turns_at_the_ring_oscillator(stalls):
    said = output_of("ring_users.c", stalls=stalls).splitlines()
    assert said[:-1] == ["3 got bytes, 0 the same"] * 3
    assert said[-1] == f"with no timer: {Status.BUSY}"


@pytest.mark.parametrize("chip", quick_and_long([XS3], [XS1]), ids=lambda chip: chip.name)
@pytest.mark.parametrize("least", quick_and_long([1], [3]))
def test_a_parallel_call_runs_on_what_is_free(chip, least):
    """Each line is what the program has left free, and then the outcome of every parallel call."""
    enabled = [SMALL, *curve25519.CURVES] if chip == XS3 else [SMALL]
    configuration = Configuration.of(enabled, f"ECC_PAR_CONF_MIN_CORES={least}")
    lines = output_of("short_of_resources.c", configuration, chip).splitlines()
    assert len(lines) == 13
    for line in lines:
        kind, free, ticks, *outcomes = line.split()
        ends = {0: 1, 1: 1, 2: 2, 6: 3, 11: 3}
        usable = ends[int(free)] if kind == "ends" else 1 + int(free)
        assert set(outcomes) <= {"same", "refused"}, line
        assert outcomes[0] == ("same" if usable >= least else "refused"), line
        assert least > 1 or set(outcomes) == {"same"}, line
    ticks = [int(line.split()[2]) for line in lines if line.startswith("timers")]
    assert least > 1 or ticks[0] > 1.2 * ticks[1] > 1.4 * ticks[2]


def garbage(size):
    """What memory that was never set tends to hold."""
    rng = random.Random(size)
    yield from (bytes([byte]) * size for byte in range(256))
    yield from (number.to_bytes(4, "little") * (size // 4) for number in range(1, 9))
    yield from (rng.randbytes(size) for _ in range(200))


def test_a_structure_that_was_never_started_is_refused():
    def call(name, state, *rest):
        return native.call(EVERYTHING, name, *(Buffer(state) if x is ... else x for x in rest))

    def out(size):
        return Buffer(bytes(size)), size

    for state in garbage(72):
        assert call("ecc_drbg_generate", state, ..., *out(8), 0, 0) == Status.STATE
        assert (
            call("ecc_drbg_reseed", state, ..., Buffer(bytes(range(32))), 32, 0, 0) == Status.STATE
        )
    for state in garbage(100):
        assert call("ecc_ed25519_sign", state, *out(64), ..., 0, 0) == Status.STATE
    for state in garbage(212):
        assert call("ecc_hash_update", state, ..., *out(8)) == Status.HASH
        assert call("ecc_hash_finish", state, ..., *out(32)) == Status.HASH
    for state in garbage(308):
        assert call("ecc_ed25519_verify_finish", state, ...) == Status.STATE


def test_so_is_one_that_has_been_partly_overwritten():
    seed, drbg, key = Buffer(bytes(range(48))), Buffer(bytes(72)), Buffer(bytes(100))
    assert native.call(EVERYTHING, "ecc_drbg_start", drbg, seed, 48, 0, 0) == Status.OK
    assert (
        native.call(EVERYTHING, "ecc_ed25519_load_key", key, Buffer(bytes(32)), 32, seed, 32) == 0
    )

    def damaged(whole):
        return (Buffer(whole[:at] + bytes([x ^ 1]) + whole[at + 1 :]) for at, x in enumerate(whole))

    for state in damaged(drbg.data):
        assert native.call(EVERYTHING, "ecc_drbg_generate", state, seed, 8, 0, 0) == Status.STATE
    for state in damaged(key.data):
        status = native.call(EVERYTHING, "ecc_ed25519_sign", Buffer(bytes(64)), 64, state, 0, 0)
        assert status == Status.STATE


def test_an_overlap_that_would_spoil_the_result_is_refused():
    shared, drbg = Buffer(bytes(range(64))), Buffer(bytes(72))
    expected = Device().hkdf(shared.data, 32, info=shared.data[:8])
    sha256 = api.HASHES["sha256"]
    assert native.call(EVERYTHING, "ecc_drbg_start", drbg, shared, 48, 0, 0) == Status.OK
    assert native.call(EVERYTHING, "ecc_hkdf", sha256, shared, 32, shared, 64, 0, 0, shared, 8) == 0
    assert shared.data[:32] == expected
    for call in (
        ("ecc_hkdf", sha256, shared, 33, shared, 64, 0, 0, shared, 8),
        ("ecc_drbg_generate", drbg, shared, 8, shared, 8),
    ):
        assert native.call(EVERYTHING, *call) == Status.OVERLAP


def outcomes_of_flips(configuration, count):
    """Flips one bit of one register at a random moment of each of so many signatures."""
    image, rng, found = xcore.callable_image(configuration, "ecc_sign"), random.Random(1), Counter()
    key, digest = 0x1234_5678_9ABC_DEF0, bytes(range(32))
    right = oracle.sign(P256, key, digest)
    for _ in range(count):
        session, signature = Session(Simulator(image)), Buffer(bytes(64))
        simulator, flips = session.simulator, [(rng.randrange(12), 1 << rng.randrange(32))]
        # It falls in the multiplication, which is most of the call, and after the nonce is drawn.
        moment = simulator.pause_cycles = rng.randrange(400_000, 1_400_000)

        def flip(simulator=simulator, flips=flips, moment=moment):
            if simulator.cycles > 20_000_000:
                raise ToolError("it hangs")
            if flips and simulator.cycles >= moment - 100:
                register, bit = flips.pop()
                simulator.threads[0].r[register] ^= bit

        simulator.on_pause = flip
        inputs = Buffer(P256.scalar_bytes(key)), 32, Buffer(digest), 32, api.HASHES["sha256"], 0, 0
        try:
            status = session.call("ecc_sign", P256.number, signature, 64, *inputs)
        except ToolError:
            continue
        found[Status(status).name if status else signature.data == right] += 1
    return found


@long
def test_a_flipped_bit_seldom_gives_a_wrong_signature(tmp_path):
    checked = outcomes_of_flips(Configuration(), 150)
    assert checked[False] <= 6 and checked["FAULT"] >= 50, checked
    source = copy_libraries(tmp_path) / "lib_ecc/src/protocol/ecc_api.c"
    plant(source, "ECC_TRY(ecc_check_multiple(job));", "")
    assert outcomes_of_flips(Configuration(root=tmp_path), 40)[False] >= 12


@pytest.mark.parametrize("cores", [1, 4])
def test_every_secret_multiple_is_checked(cores):
    """The host flips a bit of x, just before the check."""

    class Damaged(Device):
        def _start(self, function):
            session = super()._start(function)
            simulator, image = session.simulator, session.simulator.image
            for name in ("ecc_point_scale_to_affine", "ecc_edwards_is_on_curve"):
                if name in image.addresses:
                    simulator.watch(image.address(name), self.flip(name.startswith("ecc_point")))
            return session

        @staticmethod
        def flip(register):
            def watcher(simulator, thread):
                address = thread.r[register]
                simulator.write(address, bytes([simulator.read(address, 1)[0] ^ 1]))

            return watcher

    point, plain = oracle.public_key(SMALL, 3), Damaged(SMALL.name, cores)
    for call in (
        lambda: plain.generate_key(bytes(range(24))),
        lambda: plain.public_key(5),
        lambda: plain.ecdh(5, point),
        lambda: plain.scalar_mul(5, point),
        lambda: plain.sign(5, bytes(range(32))),
        lambda: Damaged("X25519", cores).public_key(bytes(32)),
        lambda: Damaged("Ed25519", cores).public_key(bytes(32)),
    ):
        with pytest.raises(ValueError, match="ECC_ERROR_FAULT"):
            call()


def test_secp256k1_gets_the_lower_s_and_verifies_either():
    curve, device = curves.find("secp256k1"), native.NativeDevice("secp256k1")
    point = oracle.public_key(curve, 7)
    for digest in (bytes([number]) * 32 for number in range(1, 21)):
        signature = device.sign(7, digest)
        s = int.from_bytes(signature[32:], "big")
        assert 2 * s < curve.n
        assert device.verify(point, digest, signature)
        assert device.verify(point, digest, signature[:32] + curve.scalar_bytes(curve.n - s))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("changing_message.c -DECC_CONF_ED25519=1", r"0 of 20 give the key away\n"),
        ("two_oscillator_users.xc -DECC_CONF_RING_OSCILLATOR=1", r"(.* 0 0, [0-2] of 32 .*\n){3}"),
        ("too_few_ends.c", r"status 0, same 1\n"),
        ("too_few_cores.c", r"status 0\n"),
    ],
    ids=lambda value: value.split(".")[0][:20],
)
@long
def test_programs_that_users_brought(shared, arguments, expected):
    folder = shared("user-files/library")
    assert re.fullmatch(
        expected, xecc("run", "--target", "xcoreai", *arguments.split(), cwd=folder).stdout
    )
