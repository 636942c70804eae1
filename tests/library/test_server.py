"""The server of ecc_par_server.h, with several clients and a real-time neighbour."""

import re

import pytest

from support import copy_libraries, long, plant, quick_and_long, run, xecc
from support.xcc_image import as_from_xcc
from xecc.base.errors import BuildError, ToolError
from xecc.base.project import ROOT
from xecc.chips.xcore.chip import XS2, XS3
from xecc.chips.xcore.simulator import Stalls
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

PROGRAM = ROOT / "tests/c/programs/served_clients.c"
EVERY_CALL = re.findall(
    r"define ECC_SERVE_(\w+)", (ROOT / "lib_ecc_par/api/ecc_par_server.h").read_text()
)


def serving(*calls):
    return f"ECC_PAR_CONF_SERVED_CALLS=({'|'.join(f'ECC_SERVE_{name}' for name in calls)})"


SETTINGS = (
    "ECC_CONF_X25519=1",
    serving("GENERATE_KEY", "ECDH", "SIGN", "VERIFY", "X25519", "X25519_PUBLIC_KEY"),
)


def built(*more, chip=XS3, root=ROOT):
    return xcore.build([PROGRAM], Configuration((*SETTINGS, *more), root=root), chip=chip)


def outcome(image, **settings):
    said = run(image, **settings).stdout.getvalue().decode()
    names = "wrong", "missed", "deadlines", "hooked", "served", "alone"
    return dict(zip(names, map(int, re.findall(r"\d+", said)), strict=True))


@pytest.mark.parametrize("chip", quick_and_long([XS3], [XS2]), ids=lambda chip: chip.name)
def test_three_clients_beside_a_48_khz_task(chip):
    image = built(chip=chip)
    made = outcome(image)
    assert (made["wrong"], made["missed"], made["hooked"]) == (0, 0, 0)
    assert made["deadlines"] > 1000
    assert made["alone"] < made["served"] <= 1.01 * made["alone"]  # keys are its shortest call
    for seed in (1, 2):
        assert outcome(image, stalls=Stalls(seed))["wrong"] == 0


@long
def test_the_program_notices_a_missed_deadline_and_a_missing_lock(tmp_path):
    assert outcome(built("WORK=800"))["missed"] > 0
    source = copy_libraries(tmp_path) / "lib_ecc_par/src/protocol/ecc_par_server.c"
    for call in ("take", "give"):
        plant(source, f"ecc_par_lock_{call}(AS_LOCK(s->lock));", "(void)s;")
    with pytest.raises(ToolError):
        run(built(root=tmp_path))


@long
def test_the_lock_and_the_wait_can_be_replaced():
    made = outcome(built("ECC_PAR_CONF_SERVER_HOOKS=1"))
    assert (made["wrong"], made["missed"], made["hooked"]) == (0, 0, 3 * 7 + 3)


@long
def test_served_calls_pass_the_audit(tmp_path):
    (tmp_path / "a.xe").write_bytes(as_from_xcc(built("AUDITED=1")))
    done = xecc("run", "--check-secrets", tmp_path / "a.xe")
    assert (done.returncode, done.stdout[:8]) == (0, "0 wrong,"), done.stdout + done.stderr
    assert "no secret was left" in done.stderr


@long
def test_only_the_served_calls_are_linked():
    def linked(*calls, also=()):
        settings = "ECC_CONF_X25519=1", "ECC_CONF_ED25519=1", serving(*calls)
        image = xcore.callable_image(Configuration(settings), "ecc_par_server_run", *also, chip=XS3)
        return {name for name in EVERY_CALL if f"ecc_par_{name.lower()}" in image.addresses}

    assert linked("SIGN") == {"SIGN"}
    clients = [f"ecc_served_{name.lower()}" for name in EVERY_CALL]
    assert linked(*EVERY_CALL, also=clients) == set(EVERY_CALL)
    with pytest.raises(BuildError, match="ecc_served_verify"):
        linked("SIGN", also=["ecc_served_verify"])
