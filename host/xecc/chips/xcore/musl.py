"""The parts of the C library that come from musl, whose sources the pinned ziglang wheel ships."""

from __future__ import annotations

from pathlib import Path

from ..tools import Options, zig

PORT = Path(__file__).with_name("runtime") / "musl"
"""What musl would get from a processor's own folder and from Linux."""

# memcpy() and memset() are ours, because every image has them and musl's take over 1 KB more.
_SOURCES = {
    "string": """memchr memcmp memmove memrchr stpcpy stpncpy strcasecmp strcat strchr strchrnul
        strcmp strcpy strcspn strdup strlen strncasecmp strncat strncmp strncpy strndup strnlen
        strpbrk strrchr strsep strspn strstr strtok strtok_r""",
    "ctype": """isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace
        isupper isxdigit tolower toupper""",
    "errno": "strerror",
    "locale": "langinfo strcoll strxfrm",
    "stdlib": "abs atoi atol atoll bsearch div labs ldiv llabs lldiv qsort qsort_nr strtol",
    "prng": "rand",
    "internal": "intscan shgetc",
    "time": """__month_to_secs __secs_to_tm __tm_to_secs __year_to_secs asctime asctime_r ctime
        gmtime gmtime_r localtime localtime_r mktime strftime""",
}
_HEADERS = ("src/include", "src/internal", "src/time", "include", "arch/arm", "arch/generic")
"""32-bit ARM has the same sizes of integers as xCORE."""


def libraries() -> Path:
    """The folder of zig's C libraries. Our headers reach theirs by a path from here."""
    return zig().with_name("lib") / "libc"


def sources() -> list[Path]:
    folder = libraries() / "musl" / "src"
    listed = (folder / x / f"{name}.c" for x, names in _SOURCES.items() for name in names.split())
    return [*listed, PORT / "port.c"]


def options() -> Options:
    folders = [PORT, *(libraries() / "musl" / name for name in _HEADERS)]
    flags = ("-Os", "-std=c99", "-w", "-D_XOPEN_SOURCE=700", "-include", str(PORT / "port.h"))
    return Options(flags=(*flags, *(f"-isystem{folder}" for folder in folders)))
