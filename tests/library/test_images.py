"""What the libraries put in an image, and what they promise to the rest of the tile."""

import re

import pytest

from support import copy_libraries, every_curve, long, native, plant, run, xecc
from xecc import Device, EccError, curves
from xecc.base.errors import BuildError
from xecc.base.project import ROOT
from xecc.chips.session import Session
from xecc.chips.xcore import calls, linker
from xecc.chips.xcore.assembler import Instruction
from xecc.chips.xcore.callgraph import CallGraph
from xecc.chips.xcore.chip import XS1, XS2
from xecc.chips.xcore.simulator import Simulator, Stalls, Timing
from xecc.chips.xcore.symbols import SymbolTable
from xecc.codegen import outputs
from xecc.curves import CURVES, api
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

P256 = curves.find("P-256")
HEADERS = [
    ROOT / "lib_ecc/api/ecc.h",
    ROOT / "lib_ecc/api/ecc_hash.h",
    ROOT / "lib_ecc_par/api/ecc_par.h",
]
PUBLIC = re.findall(r"(?:ecc_status|size_t) (ecc_\w+)\(", "".join(h.read_text() for h in HEADERS))


TOO_LARGE_FOR_ALL = "P-384", "P-521", "K-571", "B-571"
MAIN_CALLS = "generate_key", "ecdh", "sign", "verify"


@every_curve
def test_the_four_calls_leave_16_kb_of_a_startkit_and_all_calls_link(curve):
    configuration = Configuration.of([curve])
    four = xcore.callable_image(configuration, *(f"ecc_par_{name}" for name in MAIN_CALLS))
    assert four.ram_bytes <= 48 * 1024 - 256
    assert len(PUBLIC) > 25
    # On the largest curves, all the calls at once are too much for a startKIT.
    image = xcore.callable_image(
        configuration, *PUBLIC, chip=XS2 if curve.name in TOO_LARGE_FOR_ALL else XS1
    )
    assert Session(Simulator(image)).call("ecc_self_test") == api.Status.OK


@long
def test_the_four_operations_fit_their_budgets():
    parallel = [f"ecc_par_{x}" for x in MAIN_CALLS]
    assert xcore.callable_image(Configuration(), *parallel).ram_bytes <= 42 * 1024
    only_four = Configuration(("ECC_PAR_CONF_MIN_CORES=4",))
    assert xcore.callable_image(only_four, *parallel).ram_bytes <= 35 * 1024
    small = Configuration(("ECC_CONF_COMB_BLOCKS=0",))
    assert xcore.callable_image(small, *(f"ecc_{x}" for x in MAIN_CALLS)).ram_bytes <= 16188


@long
@pytest.mark.parametrize("name", ["P-256", "K-163"])
@pytest.mark.parametrize("least", [2, 3, 4])
def test_fewer_cores_than_the_least_are_refused(name, least):
    class Limited(Device):
        def _configuration(self, function):
            return Configuration.of([self._curve], f"ECC_PAR_CONF_MIN_CORES={least}")

        def _shared(self, function, *words):
            self._check(self._call(f"ecc_par_{function}", *words, self._cores))

    digest, plain = bytes(range(32)), Device(name)
    point, signature = plain.public_key(5), plain.sign(5, digest)
    for cores in range(least, 6):
        device = Limited(name, cores)
        assert (device.public_key(5), device.sign(5, digest)) == (point, signature)
        assert device.ecdh(7, point) == plain.ecdh(7, point)
        assert device.verify(point, digest, signature)
    with pytest.raises(EccError, match="CORES"):
        Limited(name, least - 1).ecdh(7, point)


@long
def test_an_unused_curve_costs_no_bytes(tmp_path):
    outputs.write(copy_libraries(tmp_path), outputs.generate([P256]))
    # The self-test counts up to this, and the code for a larger bound is 4 bytes longer.
    header, bound = tmp_path / "lib_ecc/api/generated/ecc_curves.h", "ECC_LAST_CURVE {}"
    plant(header, bound.format(P256.number), bound.format(CURVES[-1].number))
    alone = xcore.callable_image(Configuration(root=tmp_path), *PUBLIC)
    assert xcore.callable_image(Configuration(), *PUBLIC).ram_bytes == alone.ram_bytes


@long
def test_a_build_does_not_depend_on_hash_order(tmp_path, monkeypatch):
    images = []
    for seed in "67":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        done = xecc("build", "-o", tmp_path / "a.xe", ROOT / "examples/device_auth/main.xc")
        assert done.returncode == 0, done.stderr
        images.append((tmp_path / "a.xe").read_bytes())
    assert images[0] == images[1]


@long
def test_one_core_links_no_par():
    image = xcore.callable_image(Configuration.of([P256], max_cores=1), *PUBLIC)
    assert "__xc_par" not in image.addresses
    assert "__xc_par" in xcore.callable_image(Configuration(), *PUBLIC).addresses


@pytest.mark.parametrize(
    "curve", [P256, curves.find("K-163"), curves.find("B-233")], ids=lambda c: c.name
)
def test_no_recursion_function_pointer_mutable_global_or_change_of_mode(curve):
    configuration = Configuration.of([curve], api.STUDY, *api.ALL_HASHES)
    units, warnings = xcore.library(configuration).all_units(), []
    study = sorted(
        name
        for unit in units
        for name in unit.exported
        if re.match("ecc_(par_)?(study|split)_", name)
    )
    assert len(study) > 15
    for functions in (PUBLIC, *([name] for name in study)):  # all at once would not fit
        main = calls.main_unit(functions)
        linker.link([main, *units], warnings.append)
    assert warnings == []
    for chunk in (chunk for unit in units for chunk in unit.chunks if chunk.items):
        is_mutable = re.match(r"\.dp\.(data|bss)", chunk.section) and chunk.labels
        assert not is_mutable or chunk.name == "owner", chunk.name  # of the ring oscillator
        for item in (item for item in chunk.items if isinstance(item, Instruction)):
            assert item.form.mnemonic not in ("setsr", "blat"), item.where
            if item.form.mnemonic in ("bla", "bau"):  # to a script or a kernel, never from C
                assert chunk.unit.name.endswith(".S"), item.where
                assert f"{chunk.name}.nstackwords" in chunk.unit.equates, item.where
            assert not item.form.syntax.startswith(("dp,", "cp,")), item.where
            if item.form.mnemonic == "entsp" and chunk.unit.name.endswith(".S"):
                assert item.operands[0] % 2 == 0, item.where  # sp stays 8-byte aligned


@every_curve
def test_the_stack_that_a_runner_declares_covers_every_kernel(curve):
    """A runner reaches scripts and kernels by their addresses, which no linker can follow."""
    units = xcore.library(Configuration.of([curve], api.STUDY, max_cores=8)).all_units()
    symbols = SymbolTable(units)
    graph, own = CallGraph(symbols), f"ecc_{curve.field.name}_"

    def spare(name):
        chunk = symbols.chunk(name)
        frame = next(i for i in chunk.items if isinstance(i, Instruction)).operands[0]
        return graph.needs(chunk).words - frame

    def deepest(path):
        names = re.findall(rf"slots on XS1 \*/\nECC_FUNCTION\(({own}\w+)", path.read_text())
        return max(graph.needs(symbols.chunk(name)).words for name in names)

    whole = deepest(ROOT / f"lib_ecc/src/arch/xcore/generated/ecc_{curve.field.name}.S")
    shared = deepest(ROOT / f"lib_ecc_par/src/arch/xcore/generated/ecc_par_{curve.field.name}.S")
    assert spare("ecc_run_script") == whole
    for name in ("ecc_par_run_script", "ecc_par_call", "ecc_par_call_for_lead"):
        assert spare(name) == max(whole, shared)


@long
def test_the_self_test_fails_on_a_wrong_constant(tmp_path):
    generated = copy_libraries(tmp_path) / "lib_ecc/src/generated"
    for name, right, setting in (
        ("ecc_sha_constants.c", "0x5a827999", "ECC_CONF_SHA1=1"),
        ("ecc_curve_constants.c", "0xbe79eea2", "ECC_CONF_SHA1=0"),
    ):
        plant(generated / name, right, "0")
        image = xcore.callable_image(Configuration((setting,), root=tmp_path), "ecc_self_test")
        assert Session(Simulator(image)).call("ecc_self_test") == api.Status.SELF_TEST


BUSY_TILE = """
    #include <string.h>
    #include "ecc_par.h"
    void chatter(streaming chanend c, volatile int * unsafe done) {
        unsafe { while (!*done) { c <: 1; c :> void; } }
        c <: 0;
    }
    void echo(streaming chanend c) {
        volatile unsigned slow = 99;
        for (int more = 1; more; ) { c :> more; slow = 99 + slow / 7; if (more) c <: 0; }
    }
    void multiply(ecc_curve_id curve, unsigned cores, int wrong[1]) {
        uint8_t key[32], point[65], one[65], many[65];
        const size_t k = ecc_size(curve, ECC_SIZE_PRIVATE_KEY);
        const size_t p = ecc_size(curve, ECC_SIZE_PUBLIC_KEY);
        memset(key, 3, 32);
        wrong[0] |= ecc_par_public_key(curve, point, p, key, k, cores);
        wrong[0] |= ecc_par_scalar_mul(curve, many, p, key, k, point, p, cores);
        wrong[0] |= ecc_scalar_mul(curve, one, p, key, k, point, p) || memcmp(one, many, p);
    }
    void two_teams(volatile int * unsafe done, int a[1], int b[1]) {
        par { multiply(ECC_P256, 3, a); multiply(ECC_K163, 3, b); }
        unsafe { *done = 1; }
    }
    int main(void) {
        streaming chan c;
        int flag = 0, a[1] = {0}, b[1] = {0};
        unsafe {
            volatile int * unsafe done = &flag;
            par { two_teams(done, a, b); chatter(c, done); echo(c); }
        }
        return a[0] | b[0];
    }
"""


@pytest.mark.parametrize(
    "settings",
    [{}, {"stalls": Stalls(3, 20_000)}, {"timing": Timing(40, 50, 30, 64, 4)}],
    ids=["plain", "stalls", "slow-and-small-channels"],
)
@long
def test_two_teams_share_the_tile_with_other_tasks(write, settings):
    configuration = Configuration.of([P256, curves.find("K-163")], max_cores=3)
    assert (
        run(xcore.build([write("busy.xc", BUSY_TILE)], configuration), **settings).exit_status == 0
    )


def test_an_ignored_status_warns_and_study_needs_its_setting(write):
    warnings = []
    source = write("a.c", '#include "ecc.h"\nint main(void) { ecc_self_test(); }')
    xcore.build([source], Configuration(), warn=warnings.append)
    assert "warn_unused_result" in warnings[0]
    with pytest.raises(BuildError, match="needs ECC_CONF_STUDY"):
        xcore.build([write("b.c", '#include "ecc_study.h"')], Configuration())


def test_python_has_the_numbers_of_the_headers():
    text = "".join(path.read_text() for path in ROOT.glob("lib_*/api/*.h"))
    declared = {name: int(value) for name, value in re.findall(r"(ECC_\w+) = (\d+)", text)}
    ours = {f"ECC_{('ERROR_' if status else '')}{status.name}": status for status in api.Status}
    ours |= {f"ECC_SIZE_{size.name}": size for size in api.Size}
    ours |= {f"ECC_{name.upper()}": number for name, number in api.HASHES.items()}
    ours |= {f"ECC_{curve.identifier.upper()}": curve.number for curve in CURVES}
    ours |= {
        f"ECC_SPLIT_{k.upper().replace('+', '_AND_').replace('/', '_')}": v
        for k, v in api.SPLITS.items()
        if v
    }
    ours |= {f"ECC_{name.upper().replace('-', '_')}": n for name, n in api.PRODUCTS.items()}
    ours |= {f"ECC_{name.upper().replace('-', '_')}": n for name, n in api.CHAINS.items()}
    assert (
        f"LAST_CURVE {CURVES[-1].number}\n"
        in (ROOT / "lib_ecc/api/generated/ecc_curves.h").read_text()
    )
    assert declared.pop("ECC_STUDY_MAX_STEPS") * 2 + 8 == api.CHAIN_SIZE
    assert ours == {name.removesuffix("_VAR"): value for name, value in declared.items()}


def test_the_size_macros_are_what_the_calls_give():
    text = "".join(path.read_text() for path in ROOT.glob("lib_ecc/api/**/*.h"))
    stated = {name: int(n) for name, n in re.findall(r"#define ECC_(\w+)_SIZE (\d+)", text)}
    given = {
        f"{name.upper()}_DIGEST": native.call(native.EVERYTHING, "ecc_hash_size", number)
        for name, number in api.HASHES.items()
    }
    for size in api.Size:
        sizes = {c: native.call(native.EVERYTHING, "ecc_size", c.number, size) for c in CURVES}
        given |= {f"{c.identifier.upper()}_{size.name}": n for c, n in sizes.items()}
        given[f"LARGEST_{size.name}"] = max(sizes.values())
    given |= {f"X25519_{name}": 32 for name in ("PRIVATE_KEY", "PUBLIC_KEY", "SHARED_SECRET")}
    given |= {"ED25519_SEED": 32, "ED25519_PUBLIC_KEY": 32, "ED25519_SIGNATURE": 64}
    assert stated == given | {"DRBG_SEED": 48}


def test_the_manual_gives_the_statuses_of_every_call():
    table = (ROOT / "docs/api.md").read_text().partition("## Statuses")[2].partition("\n## ")[0]
    headers = [path for path in ROOT.glob("lib_*/api/*.h") if "study" not in path.name]
    text = "".join(path.read_text() for path in headers)
    calls = set(re.findall(r"ecc_status ecc_(?:par_|served_)?(\w+)\(", text))
    assert len(calls) > 30
    assert calls == set(re.findall(r"`([a-z]\w+)`", table))
    named = set(re.findall(r"`(?!ECC_)([A-Z][A-Z_]+)`", table))
    assert named == {status.name for status in api.Status} - {"OK", "METHOD"}


def test_device():
    with Device("prime256v1", cores=4) as device:
        key, point = device.generate_key(bytearray(range(40)))
        signature = device.sign(key, bytes(range(32)), hash="SHA-256")
        items = [(point, bytes(range(32)), signature), (point, bytes(range(1, 33)), signature)]
        assert device.verify_batch([*items, (b"", b"", b"")]) == [True, False, False]
        assert device.verify_batch([]) == []
        device.ecdh(key, point)
        one_core = Device()
        one_core.ecdh(key, point)
        assert 0 < device.cycles < one_core.cycles
        with pytest.raises(EccError, match="do not fit"):
            device.hmac(key, bytes(70_000))
        with pytest.raises(EccError, match="choose from sha1"):
            device.sign(key, bytes(range(32)), hash="md5")
        with pytest.raises(TypeError, match="expected bytes, not str"):
            device.public_key("01")
    for arguments, message in ((["P-255"], "choose from secp128r1"), (["P-256", 9], "1 to 8")):
        with pytest.raises(EccError, match=message):
            Device(*arguments)
