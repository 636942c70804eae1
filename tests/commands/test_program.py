"""xecc build, xecc run and xecc audit."""

import json

import pytest

from support import link, long, run, xecc
from xecc.chips.xcore import captures as xscope
from xecc.chips.xcore import probes

HELLO = """
    #include <stdio.h>
    #include <unistd.h>
    #include "ecc.h"
    int twice(int x);
    int main(void) {
        char c = 0;
        read(0, &c, 1);
        printf("%c %u %u\\n", c,
               ecc_size(ECC_P256, ECC_SIZE_SPKI), ecc_size(ECC_K163, ECC_SIZE_SPKI));
        write(2, "oops\\n", 5);
        return twice(STATUS);
    }
"""
TWICE = ".text\n.globl twice\ntwice: add r0, r0, r0 // a comment\nretsp 0\n"


def test_run_passes_on_input_output_and_status(write, tmp_path):
    sources = write("hello [1].c", HELLO), write("twice.S", TWICE)
    done = xecc("run", "-DSTATUS=21", "--stats", tmp_path / "stats", *sources, stdin=b"x")
    assert (done.stdout, done.stderr, done.returncode) == ("x 91 0\n", "oops\n", 42)
    assert json.loads((tmp_path / "stats").read_text())["cycles"] > 1000
    assert xecc("run", "-DSTATUS=128", *sources).returncode == 1  # 256 must not look like success


def test_build_reads_ecc_conf_h_and_its_xe_runs(write, tmp_path):
    write("ecc_conf.h", "#define ECC_CONF_K163 1\n#define STATUS 0\n")
    done = xecc("build", "-o", "app.xe", write("a.c", HELLO), write("b.S", TWICE), cwd=tmp_path)
    assert "bytes of RAM" in done.stdout
    assert xecc("run", tmp_path / "app.xe", stdin=b"y").stdout == "y 0 66\n"


@long
def test_a_source_as_windows_saves_it(tmp_path):
    for name in ("a.c", "a.xc"):
        text = '\ufeff#include <stdio.h>\r\n// é\r\nint main(void) {\r\n printf("é\\n");\r\n}'
        (tmp_path / name).write_bytes(text.encode())
        assert xecc("run", tmp_path / name).stdout == "é\n"
        (tmp_path / name).write_bytes(text[1:].replace('"é\\n"', '"%d", "é"[0]').encode("cp1252"))
        assert xecc("run", tmp_path / name).stdout == "233"


def test_xscope_records_go_to_a_vcd(write, tmp_path):
    config = write(
        "config.xscope", '<xSCOPEconfig><Probe name="A"/><Probe name="Left b"/></xSCOPEconfig>'
    )
    body = "xscope_int(LEFT_B, 5); xscope_longlong(A, 1ULL << 40);"
    body += 'xscope_bytes(A, 2, (const void *)"hi");'
    source = write("a.c", f"#include <xscope.h>\nint main(void) {{ {body} }}")
    assert xecc("run", "--xscope", tmp_path / "out.vcd", source, config).returncode == 0
    samples = xscope.read_vcd((tmp_path / "out.vcd").read_text().splitlines(True))
    assert [(s.probe, s.value) for s in samples] == [("LEFT_B", 5), ("A", 1 << 40), ("A", b"hi")]


@long
def test_probes_keep_their_names_and_signs_in_an_image(write, tmp_path):
    declared = '<Probe name="Long name" shortname="BRIEF" datatype="INT"/><Probe name="Size"/>'
    config = write("config.xscope", f"<xSCOPEconfig>{declared}</xSCOPEconfig>")
    body = "xscope_int(BRIEF, -5); xscope_int(SIZE, -5); xscope_int(-1, 1);"
    sources = (
        write("a.c", f"#include <xscope.h>\nint main(void) {{ {body} }}"),
        write("b.c", "int SIZE;"),
    )
    assert xecc("build", config, *sources, cwd=tmp_path).returncode == 0
    assert xecc("run", "a.xe", "--xscope", "a.vcd", cwd=tmp_path).returncode == 0
    as_xtc_writes = write("b.vcd", (tmp_path / "a.vcd").read_text().replace("integer", "wire"))
    for arguments in (["a.vcd"], [as_xtc_writes, "--probes", config]):
        rows = [row.split(",") for row in xecc("capture", *arguments, cwd=tmp_path).stdout.split()]
        assert [row[::2] for row in rows[1:]] == [["LONG_NAME", "-5"], ["SIZE", "4294967291"]]


def test_probes_that_a_program_registers(write):
    text = """
        #include <xscope.h>
        void xscope_user_init(void) {
            xscope_register(2, XSCOPE_CONTINUOUS, "Level", XSCOPE_FLOAT, "V",
                               XSCOPE_DISCRETE, "Step", XSCOPE_INT, "");
        }
        int main(void) { xscope_float(0, 1.5f); xscope_int(1, -2); return 0; }
    """
    simulator = run(link(write("a.xc", text)))
    samples = xscope.read_vcd(probes.to_vcd(simulator.probes, simulator.records).splitlines(True))
    assert [(s.probe, s.value) for s in samples] == [("LEVEL", 1.5), ("STEP", -2)]


@long
def test_the_libraries_see_a_users_settings_and_nothing_else(write, tmp_path):
    write("ecc_conf.h", "#define ECC_PAR_CONF_MAX_CORES (N - 6)\n#define field 1\n")
    write("ecc_field.h", "#error this is the user's own")
    source = write(
        "a.c", '#include "ecc_par.h"\nint main(void) { return N + ECC_PAR_CONF_MAX_CORES; }'
    )
    assert xecc("run", "-DN=10", "-Dregisters=1", source).returncode == 14


def test_too_few_channel_ends_for_the_library(write):
    text = """
        #include "ecc_par.h"
        void idle(chanend c[]) {}
        void keygen(chanend c[]) {
            uint8_t key[32] = {1}, point[65];
            ecc_par_public_key(ECC_P256, point, 65, key, 32, 4);
        }
        int main(void) { chan c[11]; par { keygen(c); idle(c); } return 0; }
    """
    done = xecc("run", write("a.xc", text))
    assert done.returncode == 0  # on fewer cores
    assert "may take 34 channel ends" in done.stderr
    assert "ECC_PAR_CONF_MAX_CORES" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build missing.c", "missing.c: no such file"),
        ("build notes.txt", "must end in one of"),
        ("build bad.c", "bad.c:1:"),
        ("build -o loop.c loop.c", "would be overwritten"),
        ("build -o bad.c loop.c", "would overwrite a source"),
        ("build -o . loop.c", "it is a folder"),
        ("build -DECC_PAR_CONF_MAX_CORES=9 loop.c", "must be 1 to 8"),
        ("run --max-cycles 1000 loop.c", "core 0 is running in main"),
        ("run --max-cycles 0 loop.c", "not a positive whole number"),
        ("run a.xe", "a.xe: not an .xe file"),
        ("run missing.xe", "No such file"),
        ("run loop.c bad.xscope", "bad.xscope: syntax error"),
    ],
)
def test_an_error_names_its_cause_and_loses_nothing(write, tmp_path, arguments, message):
    texts = {"bad.c": "int x = ;", "loop.c": "int main(void) { for (;;); }", "a.xe": "old"}
    texts |= {"notes.txt": "", "bad.xscope": "probes"}
    for name, text in texts.items():
        write(name, text)
    done = xecc(*arguments.split(), cwd=tmp_path)
    assert done.returncode != 0
    assert message in done.stderr
    assert done.stderr.count("\n") < 20
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == texts


CHECKED = """
    #include <string.h>
    #include <xs1_secrets.h>
    #include "ecc.h"
    int main(void) {
        uint8_t key[32] = {1}, point[65], other[65] = {4};
        MARK_KEY(key, sizeof key);
        if (ecc_public_key(ECC_P256, point, sizeof point, key, sizeof key)) return 2;
        MARK_POINT(point, sizeof point);
        return !memcmp(point, other, sizeof point);
    }
"""


@pytest.mark.parametrize(
    ("key", "point", "status", "message"),
    [
        ("secret", "public", 0, "declassified in ecc_read_private_key"),
        ("secret", "secret", 1, "a branch depends on a secret in memcmp"),
        ("public", "public", 1, "nothing was checked"),
    ],
)
def test_check_secrets(write, key, point, status, message):
    macros = f"-DMARK_KEY=xs1_mark_{key}", f"-DMARK_POINT=xs1_mark_{point}"
    done = xecc("run", "--check-secrets", *macros, write("a.c", CHECKED))
    assert done.returncode == status
    assert message in done.stderr


def test_audit():
    done = xecc("audit", "--curve", "secp128r1", "--cores", "2")
    assert done.returncode == 0
    assert "secp128r1 on 2 cores: clean (ecc_par_generate_key" in done.stdout
    assert "ecc_sign_finish: whether r or s is 0" in done.stdout


def test_options_may_come_between_sources_and_none_is_passed_over(write, tmp_path):
    first = write("a.c", "int b(void);\nint main(void) { return b(); }")
    second, image = write("b.c", "int b(void) { return N; }"), tmp_path / "a.xe"
    assert xecc("build", first, "-DN=7", "--target", "xcoreai", second, "-o", image).returncode == 0
    assert (
        xecc("run", image).returncode == xecc("run", image, "--target", "xcoreai").returncode == 7
    )
    for options, message in [
        (["--target", "startkit"], "is for XS3, and not for the startKIT"),
        (["--target", "xcore200"], "is for XS3, and not for an xcore-200"),
        (["-DN=8"], "is already built"),
    ]:
        for command in ("run", "profile"):
            assert message in xecc(command, image, *options).stderr
