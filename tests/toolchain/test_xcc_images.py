"""`xecc run`, `profile` and `prove` on images that are shaped as xcc's are."""

from dataclasses import replace

import pytest

from support import link, xecc
from support.xcc_image import as_from_xcc
from xecc.base.project import ROOT
from xecc.chips.xcore.chip import XS1, XS2, XS3
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

HEADERS = f"""#include <stdio.h>
#include <string.h>
#include "{ROOT / "lib_ecc/api/xs1_secrets.h"}"
"""


@pytest.fixture
def built(write, tmp_path):
    def built(body, chip=XS3, declarations=""):
        source = write("a.c", f"{HEADERS}{declarations}\nint main(void) {{\n{body}\n}}")
        (tmp_path / "a.xe").write_bytes(as_from_xcc(link(source, chip=chip), "a.c"))
        return tmp_path / "a.xe"

    return built


@pytest.mark.parametrize("chip", [XS1, XS2, XS3], ids=lambda chip: chip.name)
def test_an_image_runs_and_is_profiled(built, chip):
    body = """asm volatile("setc res[%0], 8" : : "r"(6)); /* as xcc's start-up does */
              memset(text, 'x', 4); memcpy(text + 1, "ab", 2); puts(text); return 3 + text[99];"""
    image = built(body, chip, "char text[100];")
    done = xecc("run", image)
    assert (done.returncode, done.stdout) == (3, "xabx\n")
    assert ("boot ROM's time is not modelled" in done.stderr) == (chip != XS1)
    assert " main " in xecc("profile", image).stdout


def test_two_tiles_connect_themselves(write, tmp_path):
    source = """#include <platform.h>
        #include <stdio.h>
        void send(chanend c) { c <: 41; }
        void show(chanend c) { c :> int x; printf("%d\\n", x + 1); }
        int main(void) { chan c; par { on tile[0]: send(c); on tile[1]: show(c); } return 0; }"""
    (tmp_path / "a.xe").write_bytes(as_from_xcc(link(write("a.xc", source), chip=XS2)))
    assert xecc("run", tmp_path / "a.xe").stdout == "42\n"


def test_a_trap_keeps_the_output_and_has_a_backtrace_with_lines(built):
    culprit = "volatile int x; __attribute__((noinline)) void culprit(void) { x = 7 / x; }"
    done = xecc("run", built('puts("before"); culprit();', declarations=culprit))
    assert (done.returncode, done.stdout) == (1, "before\n")
    assert "in culprit a.c:4\n    in main a.c:6" in done.stderr


@pytest.mark.parametrize(
    ("assembly", "name"),
    [
        ('".short 0xf800, 0xb7ed"', "floating point (fmul)"),
        ('".short 0x27ef"', "the vector unit (vclrdr)"),
        ('"setc res[%0], 8" : : "r"(0x10200)', "a port (0x10200)"),
        ('"setsr 2"', "interrupts, or fast or priority mode (setsr 2)"),
    ],
)
def test_what_is_not_simulated_stops_the_run_under_its_name(built, assembly, name):
    done = xecc("run", built(f'puts("before"); asm volatile({assembly});'))
    assert (done.returncode, done.stdout) == (1, "before\n")
    assert f"{name} is not simulated" in done.stderr


def test_cls_counts_the_leading_sign_bits(built):
    values = 0, 1, 0x40000000, -1, -2, -(1 << 31)
    each = 'asm("cls %%0, %%1" : "=r"(n) : "r"(%du)); printf("%%u ", n);'
    body = "unsigned n;" + "".join(each % (value % 2**32) for value in values)
    assert xecc("run", built(body)).stdout == "32 31 1 32 31 1 "


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('memcpy(copy, key, 4); if (copy[1]) puts("");', "not constant-time"),
        ('memset(copy, key[0], 4); if (copy[1]) puts("");', "not constant-time"),
        ("memset(copy, 0, key[0]);", "not constant-time"),
        ('memcpy(copy, key, 4); xs1_mark_public(key, 4); xs1_check_wiped("it");', "after it, "),
        ('memcpy(copy, key, 4); memset(copy, 0, 4); if (copy[1]) puts("");', ""),
    ],
)
def test_secrets_are_followed_through_the_boot_rom(built, body, message):
    image = built(f"xs1_mark_secret(key, 4); {body}", declarations="char key[4] = {1}, copy[4];")
    done = xecc("run", "--check-secrets", image)
    assert (done.returncode, message in done.stderr) == (bool(message), True)


def test_the_kernels_are_proved_as_they_lie_in_the_image(tmp_path):
    image = xcore.callable_image(Configuration(("ECC_CONF_SECP128R1=1",)), "ecc_ecdh", chip=XS3)
    path = tmp_path / "a.xe"
    path.write_bytes(as_from_xcc(image))
    done = xecc("prove", "--image", path)
    assert (done.returncode, "proofs hold" in done.stdout) == (0, True)

    product = next(
        x for x in image.symbols if x.name.endswith("128r1_mul") or x.name == "ecc_p128_mul"
    )
    damaged = bytearray(image.contents)
    damaged[product.address + product.size // 8 * 4 - XS3.ram.base] ^= 1
    path.write_bytes(as_from_xcc(replace(image, contents=bytes(damaged))))
    done = xecc("prove", "--image", path)
    assert (done.returncode, product.name in done.stderr) == (1, True)


def test_an_image_with_no_kernel_proves_nothing(built):
    done = xecc("prove", "--image", built("return 0;"))
    assert (done.returncode, "has no kernels" in done.stderr) == (1, True)
