"""The libraries on xcore-200 and xcore.ai. test_vectors.py and test_kernels.py have them too."""

import hashlib
import random
import re

import pytest

from support import copy_libraries, every_curve, long, plant, quick_and_long
from xecc import Device, audit, curves
from xecc.base.project import ROOT
from xecc.bench import cases, runner
from xecc.bench.stored import Run
from xecc.bench.table import FORKED
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore import abi, archive, compiler
from xecc.chips.xcore.chip import XS2, XS3
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.simulator import Simulator
from xecc.codegen.xcore.kernels.dual import catalogue
from xecc.curves import api
from xecc.targets import boards, xcore
from xecc.targets.firmware import LIBRARY_FLAGS, Configuration

P256, SMALL = curves.find("P-256"), curves.find("secp128r1")


def faults(findings):
    assert findings
    return [f"{finding.function}: {fault}" for finding in findings for fault in finding.faults]


@every_curve
@pytest.mark.parametrize("cores", quick_and_long([5], [1]))
def test_no_secret_is_acted_on_or_left_behind(curve, cores):
    assert faults(audit.audit(curve, cores, target="xcoreai")) == []


@long
@pytest.mark.parametrize("curve", [P256, curves.find("K-163")], ids=lambda curve: curve.name)
def test_xcore_200_compiles_the_same_text_as_xcore_ai(curve):
    """So the audits, which take long, need only one of the two chips."""
    configuration = Configuration.of([curve], api.STUDY, "ECC_CONF_ED25519=1", max_cores=5)
    options = configuration.options(LIBRARY_FLAGS)
    sources = [path for path in configuration.sources if curve.field.name in path.stem]
    sources += [path for path in configuration.sources if "generated" not in path.parts]
    texts = (compiler.preprocess_all(sources, options, chip) for chip in (XS2, XS3))
    on_xs2, on_xs3 = ([re.sub(r"(?m)^#.*\n", "", text) for text in x.values()] for x in texts)
    assert len(on_xs2) > 50
    assert on_xs2 == on_xs3


@pytest.mark.parametrize("name", ["P-256", "P-384", "secp160r1", "K-163", "B-233"])
@long
def test_nor_is_one_in_any_split(name):
    assert faults(audit.audit_splits(curves.find(name), 5, target="xcoreai")) == []


@long
def test_a_branch_in_a_bundle_is_found(tmp_path):
    path = copy_libraries(tmp_path) / "lib_ecc/src/arch/xcore/ecc_words_dual.S"
    plant(path, "    or r4, r4, r11\n", "    { or r4, r4, r11 ; bt r2, .Lplanted }\n.Lplanted:\n")
    configuration = Configuration((f"{SMALL.option}=1",), root=tmp_path)
    found = faults(audit.audit(SMALL, 1, configuration, "xcoreai"))
    assert any("a branch depends on a secret in ecc_words_copy_if" in fault for fault in found)


def with_locals_at(monkeypatch, remainder):
    """Puts each local object that asks for no more than 4 bytes at that remainder modulo 8."""
    usual, usual_digest = abi._on_the_stack, archive._toolchain_digest()

    def placed(alloca, is_in_first_block):
        name, kind, count, alignment = alloca.groups()
        if count or int(alignment) > 4:
            return usual(alloca, is_in_first_block)
        padded = f"  %.{name}.8 = alloca <{{ i32, {kind} }}>, align 8"
        moved = f"  %{name} = getelementptr i8, ptr %.{name}.8, i32 {remainder}"
        return f"{usual(abi._ALLOCA.match(padded), is_in_first_block)}\n{moved}"

    monkeypatch.setattr(abi, "_on_the_stack", placed)
    monkeypatch.setattr(compiler, "_abi_source", lambda: f"locals at {remainder}")
    monkeypatch.setattr(archive, "_toolchain_digest", lambda: f"{usual_digest} at {remainder}")


@long
@pytest.mark.parametrize("remainder", [0, 4])
def test_no_kernel_relies_on_where_a_compiler_happens_to_put_an_array(
    tmp_path, monkeypatch, remainder
):
    chosen = [curves.find(name) for name in ("secp128r1", "K-163", "B-163")]
    settings = Configuration.of(chosen, api.STUDY, max_cores=5).defines
    with_locals_at(monkeypatch, remainder)
    configuration = Configuration(settings, root=copy_libraries(tmp_path / "whole"))
    for curve in chosen:
        for cores in (1, 3, 5):
            assert faults(audit.audit(curve, cores, configuration, "xcoreai")) == []
        assert faults(audit.audit_splits(curve, 4, configuration, "xcoreai")) == []
    if remainder:
        root = copy_libraries(tmp_path / "planted")
        plant(root / "lib_ecc/src/curve/ecc_comb.c", "ECC_ALIGNED registers", "registers")
        with pytest.raises(SimulationError, match="misaligned"):
            audit.audit(SMALL, 1, Configuration(settings, root=root), "xcoreai")


def test_every_file_of_registers_is_declared_aligned():
    folders = ("lib_ecc", "lib_ecc_par", "app_ecc_bench")
    texts = [path.read_text() for name in folders for path in (ROOT / name).rglob("*.[ch]")]
    found = re.findall(r"ecc_word (ECC_ALIGNED )?(?:registers|scratch)\[", "".join(texts))
    assert len(found) > 15
    assert set(found) == {"ECC_ALIGNED "}


@long
@pytest.mark.parametrize("cores", [1, 2])
def test_the_hashes_at_every_length_that_matters(cores):
    rng = random.Random(cores)
    with Device("secp128r1", cores, "xcore200") as device:
        for name in ("sha224", "sha256", "sha384", "sha512"):
            for size in (0, 55, 56, 63, 64, 65, 111, 112, 128, 191, 1000):
                data = rng.randbytes(size)
                assert device.hash(data, name) == hashlib.new(name, data).digest()


@pytest.mark.parametrize("misalignment", range(1, 8))
def test_bytes_may_lie_anywhere(misalignment):
    session = Session(Simulator(xcore.callable_image(Configuration(), "ecc_hash", chip=XS3)))
    data = random.Random(1).randbytes(200)
    digest = Buffer(bytes(32), misalignment=misalignment)
    assert (
        session.call("ecc_hash", 3, digest, 32, Buffer(data, misalignment=misalignment), 200) == 0
    )
    assert digest.data == hashlib.sha256(data).digest()


def test_the_generator_counts_a_kernels_slots_as_the_simulator_does():
    image = xcore.callable_image(Configuration(), "ecc_p256_apply", chip=XS2)
    session, kernels = Session(Simulator(image)), catalogue.of(P256.field)
    for number, name in enumerate(("mul", "sqr", "add", "sub", "copy"), 2):
        session.simulator.start_trace(1000)
        session.call("ecc_p256_apply", *(Buffer(bytes(32)) for _ in range(3)), number)
        own = [
            s for s in session.simulator.end_trace() if image.name_at(s.pc) == f"ecc_p256_{name}"
        ]
        assert len(own) == kernels[f"ecc_p256_{name}"].slots


@long
@pytest.mark.parametrize("target", ["xcoreai", "xcore200"])
def test_a_batch_on_two_tiles(target):
    board = boards.BOARDS[target]
    chosen = cases.select([SMALL], ["verify-tiles"], board=board)
    one, many = (runner.run(case, board.backend()) for case in chosen)
    assert [(result.case.cores, result.verified) for result in (one, many)] == [(1, 1), (10, 1)]
    assert "modelled" in Run(target, "builtin", board.clock_hz, []).origin
    assert "modelled" not in Run(target, "xrun", board.clock_hz, []).origin


@long
@pytest.mark.parametrize("name", ["P-256", "K-163"])
def test_the_whole_overview_is_right(name):
    board = boards.XCORE_AI
    chosen = cases.select([curves.find(name)], cores=[5], board=board)
    chosen += cases.select([curves.find(name)], ["point-add"], [], FORKED, [5], board)
    assert all(runner.run(case, board.backend()).verified for case in chosen)
