"""The audit of the machine code: clean as it stands, and not with a fault planted."""

from dataclasses import replace

import pytest

from support import copy_libraries, every_curve, long, plant, quick_and_long
from xecc import audit, curves
from xecc.audit import AuditedDevice
from xecc.bench.cases import marked
from xecc.chips.session import Buffer
from xecc.chips.xcore.secrets import SecretWatch
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import api
from xecc.targets import firmware, xcore
from xecc.targets.firmware import Configuration

SMALL = curves.find("secp128r1")


def faults(findings):
    assert findings
    return [f"{finding.function}: {fault}" for finding in findings for fault in finding.faults]


@every_curve
@pytest.mark.parametrize("cores", [1, 4])
def test_no_secret_is_acted_on_or_left_behind(curve, cores):
    findings = audit.audit(curve, cores)
    assert faults(findings) == []
    assert findings[-1].declassified == [
        "ecc_check_multiple",
        "ecc_nonce_draw",
        "ecc_read_private_key",
        "ecc_sign_finish",
    ]


@every_curve
@pytest.mark.parametrize("cores", quick_and_long([4], [1, 3]))
def test_nor_is_one_in_any_split(curve, cores):
    findings = audit.audit_splits(curve, cores)
    assert faults(findings) == []
    assert len(findings) == (10 if cores > 1 else 1)


@pytest.mark.parametrize(
    ("file", "right", "message"),
    [
        (
            "protocol/ecc_par_split.c",
            "ECC_RETURN_WIPED(\n        ecc_par_do_split_ladder,",
            "secret bytes are left",
        ),
        ("study/ecc_par_forked.c", "ecc_wipe_registers();", "a secret is left in r"),
    ],
    ids=["stack", "registers"],
)
@long
def test_a_split_that_does_not_wipe_is_found(tmp_path, file, right, message):
    unwiped = "#define UNWIPED(f, estimate, arguments, ...) return f arguments\n"
    unwiped += "UNWIPED(ecc_par_do_split_ladder,"
    path = copy_libraries(tmp_path) / "lib_ecc_par/src" / file
    path.write_text(path.read_text().replace(right, unwiped if "split" in file else ""))
    configuration = replace(Configuration.of([SMALL], api.STUDY), root=tmp_path)
    assert any(message in fault for fault in faults(audit.audit_splits(SMALL, 4, configuration)))


@long
@pytest.mark.parametrize("name", ["secp128r1", "K-163"])
@pytest.mark.parametrize(
    ("cores", "setting"),
    [(2, api.STUDY), (3, "ECC_CONF_COMB_BLOCKS=0"), (8, "ECC_CONF_COMB_BLOCKS=2"),
     (4, "ECC_PAR_CONF_MIN_CORES=4"), (1, "ECC_CONF_PORTABLE=1"), (4, "ECC_CONF_PORTABLE=1")],
)  # fmt: skip
def test_other_configurations(name, cores, setting):
    curve = curves.find(name)
    assert (
        faults(audit.audit(curve, cores, Configuration.of([curve], setting, max_cores=cores))) == []
    )


@pytest.mark.parametrize("name", api.HASHES)
def test_hashes_and_failed_calls(name):
    device = AuditedDevice(SMALL, 1)
    device.hmac(bytes(200), b"data", name)
    device.hkdf(bytes(32), 100, hash=name)
    device.sign(7, bytes(range(32)), name)
    device._keyed("hash", name, device._digest(name), Buffer(bytes(150), is_secret=True))
    device.check_private_key(7)
    with pytest.raises(ValueError, match="POINT_ENCODING"):
        device.ecdh(7, b"\4")
    assert len(device.findings) == 6
    assert faults(device.findings) == []


@pytest.mark.parametrize(("name", "is_clean"), [("ladder", True), ("double_add_var", False)])
def test_the_study_methods_are_what_their_names_say(name, is_clean):
    device = AuditedDevice(SMALL, 1)
    point = Buffer(device.public_key(1))
    device._make(api.Size.PUBLIC_KEY, f"study_{name}", device._key(12345), point)
    assert any("a branch depends on a secret" in x for x in faults(device.findings)) != is_clean


CHAIN_PROGRAM = """
#include <xs1_secrets.h>
#include "ecc_par_study.h"
static ecc_study_chain chain;
int main(void) {
    uint8_t key[16] = {1, 2, 3}, point[33], result[33];
    if (ecc_public_key(ECC_SECP128R1, point, 33, key, 16)) return 9;
    xs1_mark_secret(key, sizeof key);
    if (ecc_study_recode(ECC_SECP128R1, &chain, key, 16, %d, %d)) return 9;
    return ecc_par_study_follow(ECC_SECP128R1, result, 33, &chain, point, 33, %d);
}
"""


@pytest.mark.parametrize("method", api.CHAINS)
@pytest.mark.parametrize(("size", "cores"), [(1, 1), (3, 4)])
def test_just_the_chains_with_a_star_act_on_the_key(write, method, size, cores):
    source = write("main.c", CHAIN_PROGRAM % (api.CHAINS[method], size, cores))
    image = xcore.build([source], Configuration.of([SMALL], api.STUDY))
    simulator = Simulator(image, track_secrets=True)
    watch = SecretWatch(simulator, firmware.DECLASSIFIERS)
    simulator.run()
    assert simulator.exit_status == 0
    assert bool(watch.leaks()) == marked(method).endswith("*")


@long
@pytest.mark.parametrize(
    ("file", "right", "wrong", "message"),
    [
        ("lib_ecc/src/curve/ecc_recode.c", "ecc_words_copy_if(r, k, 1 - negate, ",
         "if (!negate) ecc_words_copy(r, k, ", "on a secret in ecc_recode_signs"),
        ("lib_ecc/src/ecc_call.h", "ECC_WIPE_AFTER(function, estimate);", "",
         "secret bytes are left"),
        ("lib_ecc_par/src/team/ecc_par_team.c", "ecc_wipe_registers();",
         '__asm__ volatile("ldw r3,%0[0]" : : "r"(member->registers) : "r3");', "in r3 of core 3"),
        ("lib_ecc/src/curve/ecc_recode.c", "ecc_opaque(~k[0] & 1)", "ecc_declassify(~k[0] & 1)",
         "ecc_recode_signs declassifies a secret"),
        ("lib_ecc/src/protocol/ecc_keys.c", "entropy_size, 1);", "entropy_size, 0);", "is wrong"),
        ("lib_ecc/src/arch/xcore/ecc_xcore.h", "INTERRUPT_WORDS 46", "INTERRUPT_WORDS 0",
         "secret bytes are left"),
    ],
    ids=["branch", "stack", "registers", "declassification", "result", "interrupt"],
)  # fmt: skip
def test_a_planted_fault_is_found(tmp_path, file, right, wrong, message):
    plant(copy_libraries(tmp_path) / file, right, wrong)
    configuration = replace(Configuration.of([SMALL]), root=tmp_path)
    assert any(message in fault for fault in faults(audit.audit(SMALL, 4, configuration)))
