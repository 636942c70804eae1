"""The parts of the C library that are musl's or emmalloc's, and the small headers of XMOS's."""

import pytest

from support import link, run, run_natively
from xecc.chips.xcore import archive
from xecc.chips.xcore.chip import XS1, XS3

NAMES = "ctype", "errno", "stdio", "stdlib", "string", "strings", "time"
HEADERS = "".join(f"#include <{name}.h>\n" for name in NAMES)


def output(write, text, chip=XS1):
    return run(link(write("a.c", HEADERS + text), chip=chip), checks_sp=True).stdout.getvalue()


@pytest.mark.parametrize("chip", [XS1, XS3], ids=lambda chip: chip.name)
def test_it_agrees_with_this_computers(write, chip):
    text = r"""
        static int less(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
        int main(void) {
            int list[40], key = 17; char text[64] = "one, Two;three", *end;
            for (int i = 0; i < 40; i++) list[i] = i * 29 % 41;
            qsort(list, 40, sizeof *list, less);
            printf("%d %d\n", list[7], (int)((int *)bsearch(&key, list, 40, 4, less) - list));
            for (int c = -1; c < 256; c++) printf("%d%d%d%d%x", !isalpha(c), !isspace(c), !ispunct(c), !isxdigit(c), toupper(c));
            printf("%s %d ", strstr(text, "Tw"), !strncasecmp(text + 5, "tWO", 3));
            for (char *word = strtok(text, ",; "); word; word = strtok(NULL, ",; ")) puts(word);
            const long long least = strtoll(" -0x8000000000000001z", &end, 0);
            printf("%lld %s %d %d\n", least, end, errno == ERANGE, atoi("  -42x"));
            const time_t moment = 951782400 + 3661;
            strftime(text, sizeof text, "%F %T %a %b %j %V", gmtime(&moment));
            puts(text);
        }"""  # noqa: E501
    assert output(write, text, chip) == run_natively(write("native.c", HEADERS + text))


def test_every_listed_file_compiles():
    assert all(unit.exported for unit in archive.c_library(XS1).all_units())


def test_the_heap_takes_linear_time(write):
    text = """int main(void) {
        for (int count = 500; count <= 5000; count *= 10) {
            const clock_t start = clock();
            for (int i = 0; i < count; i++) if (!malloc(8)) return 1;
            printf("%u ", (unsigned)(clock() - start));
        } }"""
    few, many = map(int, output(write, text, XS3).split())
    assert many < 11 * few


def test_realloc_shrinks_and_grows_in_place(write):
    text = """int main(void) {
        char *volatile block = malloc(40000); block[9] = 7;
        printf("%d", !malloc(40000));
        printf("%d", realloc(block, 10) == block);
        char *volatile other = malloc(40000); printf("%d", !!other); free(other);
        printf("%d", realloc(block, 45000) == block); printf("%d", block[9]); }"""
    assert output(write, text) == b"11117"


def test_what_xmos_own_libraries_use(write):
    text = r"""#include <syscall.h>
        #include <timer.h>
        #include <xs1.h>
        asm(".section .dp.data, \"awd\", @progbits\n.align 4\n.globl gap\ngap: .skip 4\n.long 5\n.text");
        extern int gap[2];
        int main(void) {
            const clock_t start = clock();
            delay_microseconds(30);
            setps(0x060b, 0); /* stops the ring oscillators */
            printf("%d %u %d %d ", (clock() - start) / 1000 == 3, getps(0x070b) >> 16, gap[0], gap[1]);
            _write(FD_STDOUT, "raw", 3);
        }"""  # noqa: E501
    assert output(write, text) == b"1 0 0 5 raw"
