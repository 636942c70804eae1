"""The secret tracker, on programs with a planted fault and on the same programs without it."""

import pytest

from support import link
from xecc.base.project import ROOT
from xecc.chips.xcore.secrets import SecretWatch
from xecc.chips.xcore.simulator import Simulator

MAIN = """
    #include "MARKS"
    extern "C" { void use(unsigned value); unsigned first(const unsigned *p); }
    unsigned secret[1] = {5}, other[1] = {5};
    void send(chanend c) { c <: first(SOURCE); }
    void receive(chanend c) { unsigned value; c :> value; use(value); }
    int main(void) {
        chan c;
        xs1_mark_secret(secret, 4);
        par { send(c); receive(c); }
        return 0;
    }
""".replace("MARKS", str(ROOT / "lib_ecc/api/xs1_secrets.h"))
USE = """
    volatile unsigned char bytes[8];
    volatile unsigned sink;
    unsigned first(const unsigned *p) { return *p; }
    __attribute__((noinline)) unsigned reveal(unsigned x) { asm volatile("" : "+r"(x)); return x; }
    void use(unsigned value) { bytes[1] = value; value = bytes[1] * 3; %s }
"""


def watched(write, statement, source="secret"):
    image = link(write("m.xc", MAIN.replace("SOURCE", source)), write("use.c", USE % statement))
    simulator = Simulator(image, track_secrets=True)
    watch = SecretWatch(simulator, ["reveal"])
    simulator.run()
    return watch, [(image.address("secret"), 4)]


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("if (value & 1) sink = 1;", "a branch"),
        ("sink = bytes[value & 7];", "an address"),
        ("bytes[value & 7] = 0;", "an address"),
        ("sink = 1000 / value;", "a divide"),
        ("sink = value % (sink + 3);", "a divide"),
    ],
)
def test_a_secret_is_followed_through_a_channel_and_memory(write, statement, kind):
    (leak,) = watched(write, statement)[0].leaks()
    assert leak.startswith(f"{kind} depends on a secret in use")
    assert watched(write, statement, "other")[0].leaks() == []


def test_the_next_byte_and_a_declassified_value_are_public(write):
    watch, _ = watched(write, "if (bytes[2]) sink = 1; if (reveal(value)) sink = 2;")
    assert (watch.leaks(), watch.declassified) == ([], {"use": 1})


def test_what_is_left_behind(write):
    watch, owned = watched(write, 'asm volatile("mov r3, %0" : : "r"(value) : "r3");')
    assert "1 secret bytes are left at bytes" in watch.residue(owned)
    assert "a secret is left in r3 of core 1" in watch.residue(owned)
    assert "4 secret bytes are left at secret" in watch.residue()
    send = 'asm volatile("getr r3, 2; setd res[r3], r3; out res[r3], %0" : : "r"(value) : "r3");'
    assert "4 secret bytes are left in a channel" in watched(write, send)[0].residue()
    watch, owned = watched(write, "", "other")
    assert watch.residue(owned) == []
