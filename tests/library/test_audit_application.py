"""examples/audit, which audits whatever compiler built it, and the libraries from clang 5."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import copy_libraries, from_conda_forge, long, plant, xecc
from support.xcc_image import as_from_xcc
from xecc import audit, curves
from xecc.base.project import ROOT
from xecc.chips.xcore import calls, compiler, linker
from xecc.chips.xcore.assembler import assemble
from xecc.chips.xcore.chip import XS1, XS3
from xecc.curves import curve25519
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

APPLICATION = ROOT / "examples/audit/main.c"
WITHOUT_SECRETS = re.compile(
    r"verify|_der$|spki|compress|check_public|self_test|ring_samples|study|prepare_key"
    r"|serve"  # test_server.py audits those
)
WITH_25519 = "ECC_CONF_X25519=1", "ECC_CONF_ED25519=1"


def checked(folder, configuration, chip):
    image = xcore.build([APPLICATION], configuration, chip=chip)
    (folder / "audit.xe").write_bytes(as_from_xcc(image))
    return xecc("run", "--check-secrets", folder / "audit.xe")


def test_it_makes_every_call_that_takes_a_secret():
    headers = "".join(path.read_text() for path in ROOT.glob("lib_ecc*/api/*.h"))
    names = re.findall(r"ecc_status\s+ecc_(?:par_)?(\w+)\(", headers)
    secret = {name for name in names if not WITHOUT_SECRETS.search(name)}
    made = re.findall(
        r"(?:AUDIT\(|AUDIT_ON\(\w+, )[\w.]+, (?:ecc_(?:par_)?)?(\w+)", APPLICATION.read_text()
    )
    assert len(secret) > 20
    assert secret <= set(made)


@long
@pytest.mark.parametrize(("chip", "settings"), [(XS1, ()), (XS3, WITH_25519)], ids=["XS1", "XS3"])
def test_the_libraries_pass(tmp_path, chip, settings):
    done = checked(tmp_path, Configuration(settings), chip)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"no secret was left at any of \d\d+ checks", done.stderr)


@long
@pytest.mark.parametrize(
    ("path", "right", "wrong", "message"),
    [
        ("arch/xcore/ecc_wipe_xcore.S", "add r0, r0, r11", "shr r0, r0, 1", "leaves secrets"),
        ("hash/ecc_hmac.c", "padded[i] ^=", "if (padded[i] != 1) padded[i] ^=", "not constant"),
    ],
    ids=["a-short-wipe", "a-branch"],
)
def test_a_planted_fault_is_found(tmp_path, path, right, wrong, message):
    plant(copy_libraries(tmp_path) / "lib_ecc/src" / path, right, wrong)
    done = checked(tmp_path, Configuration(root=tmp_path), XS1)
    assert (done.returncode, message in done.stderr) == (1, True)


def clang_5():
    """It is the nearest to xcc's clang 3.6 that has the XCore back end and can be installed."""
    return from_conda_forge("clangdev=5.0.0")


def from_clang_5(source, options):
    headers = "-isystem", compiler.INCLUDE, "-isystem", clang_5() / "lib/clang/5.0.0/include"
    flags = "--target=xcore", "-S", "-Os", "-std=c99", "-fno-jump-tables", "-fno-exceptions"
    command = [clang_5() / "bin/clang", *flags, "-nostdinc", *headers, *options.preprocessor_flags]
    done = subprocess.run(
        [*command, "-Wall", "-o-", source], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return assemble(done.stdout, str(source), XS1)


@long
def test_the_c_passes_the_audit_as_clang_5_compiles_it(monkeypatch):
    clang_5()
    for chosen in ([curves.find("P-256")], [curves.find("K-163")], curve25519.CURVES):
        configuration = Configuration.of(chosen)
        options = configuration.options(["-Os"])
        in_c = [source for source in configuration.sources if source.suffix == ".c"]
        others = [source for source in configuration.sources if source not in in_c]
        with ThreadPoolExecutor(2) as pool:
            units = list(pool.map(from_clang_5, in_c, [options] * len(in_c)))
        units += compiler.compile_units(others, options)

        def image(_, function, chip, units=units):
            return linker.link([calls.main_unit([function]), *units])

        monkeypatch.setattr(xcore, "callable_image", image)
        for curve in chosen:
            check = audit.audit_25519 if curve in curve25519.CURVES else audit.audit
            findings = check(curve, 1, configuration) + check(curve, 4, configuration)
            assert len(findings) >= 4
            assert [finding for finding in findings if finding.faults] == []
