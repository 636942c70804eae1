"""The small C library, against this computer's."""

import random
import struct

import pytest

from support import link, run, run_natively
from xecc.base.errors import BuildError
from xecc.chips.xcore.faults import SimulationError

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("inttypes", "stdio", "stdlib", "string"))


def program(write, body, before=""):
    return write("a.c", f"{HEADERS}{before}\nint main(int argc, char **argv) {{ {body} }}")


def assert_same(source):
    simulator = run(link(source))
    assert simulator.stdout.getvalue().decode() == run_natively(source).decode() != ""
    return simulator


def test_printf(write):
    body = r"""
        char small[6], whole[40];
        int n = snprintf(small, sizeof small, "%s", "truncated");
        printf("%d %s|%+d|% d|%.0d|%8.3d|%-5c|%*d|%-*d|%hhd %hu %zu %%\n", n, small, 1, 2, 0,
               -7, 'x', 4, 5, 4, 6, 200, 70000, sizeof small);
        printf("%#o %#X %08x %lld %100s\n", 8, 255, 255, -9223372036854775807LL - 1, "wide");
        printf("%#.0o %#.4o %#06o %#x\n", 0, 8, 8, 0);
        n = sprintf(whole, "%" PRIu64 " %" PRIx32 " %" PRId8, UINT64_MAX, UINT32_MAX, (int8_t)-3);
        fprintf(stdout, "%d %s\n", n, whole);
        fprintf(stderr, "to %s", "stderr"); fputc('!', stderr); fputs("?", stderr);
        fwrite("ab", 1, 2, stdout); fflush(stdout);
    """
    assert assert_same(program(write, body)).stderr.getvalue() == b"to stderr!?"


def test_floating_point_formats(write):
    rng = random.Random(1)
    values = [0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 9.9995, 999999.5, 1e-5, 1e100, 5e-324, 1.7e308]
    values += [struct.unpack("<d", rng.randbytes(7) + b"\x3f")[0] for _ in range(12)]
    values += [rng.uniform(-1e7, 1e7) for _ in range(12)]
    listed = ", ".join([*map(float.hex, values), "__builtin_inf()", '-__builtin_nan("")'])
    formats = ["%f", "%.0f", "%+012.3f", "%-12.2e|", "%#.0E", "%g", "% .3G", "%.0g", "%.30g"]
    calls = "".join(f'printf("{x} %d\\n", v[i], i);' for x in formats)
    body = f"for (int i = 0; i < {len(values) + 2}; i++) {{ {calls} }}"
    assert_same(program(write, body, f"const double v[] = {{{listed}}};"))


def test_only_a_program_that_prints_floats_pays_for_that(write):
    assert "__format_float_in_full" not in link(program(write, 'printf("%d%%f", 1);')).addresses


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('printf("%a %d", 1.0, 2)', "has no such conversion"),
        ('printf("%n", &argc)', "has no such conversion"),
        ("char f[] = {37, 102, 0}; printf(f, 1.0)", "only if a string literal"),
    ],
)
def test_a_conversion_that_is_not_there_stops_the_program(write, call, message):
    with pytest.raises(SimulationError, match=rf"(?s){message}.*in main .*a\.c:6"):
        run(link(program(write, f"{call};")))


def test_the_string_functions(write):
    rng = random.Random(1)
    words = ["".join(rng.choices("ab, ", k=rng.randrange(7))) for _ in range(14)]
    body = r"""
        for (int i = 0; i < 14; i++) for (int j = 0; j < 14; j++) {
            const char *a = w[i], *b = w[j];
            char x[24] = "xxxxxxxxxxxx";
            printf("%d %d %d %d %d ", AT(strchr(a, *b)), AT(strrchr(a, *b)), AT(strstr(a, b)),
                   AT(strpbrk(a, b)), AT((char *)memchr(a, *b, strlen(a))));
            printf("%zu %zu %zu %d ", strspn(a, b), strcspn(a, b), strnlen(a, j), !strcoll(a, b));
            fwrite(strncpy(x, a, j % 9), 1, 12, stdout);
            strxfrm(x, a, sizeof x);
            strncat(strcat(x, b), a, j % 4);
            for (char *t = strtok(x, b); t; t = strtok(NULL, ",")) printf("[%s]", t);
            putchar('\n');
        }"""
    listed = ", ".join(f'"{word}"' for word in words)
    before = f"const char *w[] = {{{listed}}};\n#define AT(p) (int)((p) ? (p) - a : -1)"
    assert_same(program(write, body, before))


def test_constructors_and_destructors_run_in_order(write):
    hooks = [("constructor", "b"), ("constructor(200)", "a"), ("constructor", "c")]
    hooks += [("destructor(200)", "z"), ("destructor", "y"), ("destructor", "x")]
    before = "".join(
        f'__attribute__(({kind})) static void {name}(void) {{ puts("{name}"); }}\n'
        for kind, name in hooks
    )
    body = 'printf("%d %d\\n", argv[0] != NULL, argv[argc] == NULL);'
    assert assert_same(program(write, body, before)).stdout.getvalue() == b"a\nb\nc\n1 1\nx\ny\nz\n"


@pytest.mark.parametrize("name", ["write", "read", "printchar", "printstrln", "strnlen_", "_exit"])
def test_a_name_that_c_does_not_reserve_is_the_programs_own(write, name):
    text = f"""
        #include <stdio.h>
        __attribute__((noinline)) int {name}(int a, int b) {{ return a + b; }}
        int main(void) {{ puts("a"); putchar(getchar()); printf("%d", {name}(1, 2)); return 4; }}
    """
    simulator = run(link(write("a.c", text)))
    assert (simulator.stdout.getvalue(), simulator.exit_status) == (b"a\n\xff3", 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("void g(char *); void f(void) { _Alignas(16) char a[4]; g(a); }", "make it static"),
        ("#pragma clang __debug crash", "it crashed"),
    ],
)
def test_a_crash_of_the_back_end_is_a_short_message(write, text, message):
    with pytest.raises(BuildError, match=rf"a\.c.*{message}") as refusal:
        link(write("a.c", text))
    assert str(refusal.value).count("\n") < 5
    assert "BUG REPORT" not in str(refusal.value)
