"""Seeded C programs with no undefined behaviour, which print a digest of what they compute."""

import random

TYPES = [f"{sign}int{bits}_t" for sign in ("u", "") for bits in (8, 16, 32, 64)]
PRELUDE = """
#include <stdint.h>
#include <stdio.h>
#include <string.h>
typedef uint32_t u32;
typedef uint64_t u64;
struct __attribute__((packed)) packed { uint8_t a; u32 b; uint16_t c; u64 d; };
struct pair { int16_t a; u32 b[3]; uint8_t c; };
static struct packed odd = {1, 2, 3, 4};
static const char text[] = "a\\"b\\\\c\\n#;\\377";
static u64 total;
__attribute__((noinline)) static struct pair turn(struct pair p, char *x, short *y) {
    p.b[p.c % 3] += (u32)(uint8_t)*x * 3U + (u32)*y;
    *x = (char)p.a;
    return p;
}
"""


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.functions = 0

    def place(self):
        index = f"v{self.rng.randrange(6)} & 7"
        choices = [f"v{n}" for n in range(6)] + [f"g{self.rng.randrange(8)}[{index}]"] * 2
        return self.rng.choice(
            [*choices, f"local[{index}]", "odd.b", "odd.c", "odd.d", "p.a", "p.c"]
        )

    def value(self, depth=3):
        rng = self.rng
        if depth == 0:
            constant = f"{rng.getrandbits(rng.choice([3, 8, 16, 32, 64]))}ULL"
            return rng.choice([self.place(), self.place(), constant, "(uint8_t)text[v0 & 7]"])
        bits = rng.choice([32, 32, 64])
        a, b = (f"(u{bits})({self.value(depth - 1)})" for _ in range(2))
        signed = f"(int{bits}_t)"
        return rng.choice(
            [f"{a} {op} {b}" for op in ("+", "-", "*", "&", "|", "^", "<", "==", ">=")]
            + [f"{a} {op} ({b} % {bits})" for op in ("<<", ">>")]
            + [f"{a} {op} ({b} | 1)" for op in "/%"]
            + [f"({signed}{a} >> 1) {op} {signed}({b} | 1)" for op in "/%"]
            + [f"{signed}{a} >> ({b} % {bits})", f"{signed}{a} < {signed}{b}", f"~{a}", f"-{a}"]
            + [f"({rng.choice(TYPES)}){a}", f"{a} & 1 ? {b} : {a}", f"(u64)(u32){a} * (u32){b}"]
            + [f"(int64_t)(int32_t){a} * (int32_t){b}", f"__builtin_clz((u32){a} | 1)"]
            + [f"__builtin_bswap32((u32){a})"]
        )

    def block(self, depth):
        return "{ " + " ".join(self.statement(depth) for _ in range(self.rng.randint(1, 4))) + " }"

    def scratch(self, depth):
        """Some bytes on the stack, whose number the compiler may or may not know."""
        size = self.rng.choice([str(self.rng.randint(1, 13)), "1 + (v2 & 15U)"])
        bytes_ = self.rng.choice(["char s[n];", "char *s = __builtin_alloca(n);"])
        used = "p = turn(p, s + n - 1, &y); total += (uint8_t)s[0];"
        start = f"u32 n = {size}; short y = 1; {bytes_} memset(s, v3 & 99, n);"
        return f"{{ {start} {self.block(depth - 1)} {used} }}"

    def statement(self, depth):
        kind = self.rng.randrange(11) if depth else 8
        if kind == 0:
            return (
                f"if (({self.value(2)}) & 2) {self.block(depth - 1)} else {self.block(depth - 1)}"
            )
        if kind == 1:
            i = f"i{depth}"
            return (
                f"for (u32 {i} = 0; {i} < 3 + (v1 & 3U) && {i} < 5; {i}++) {self.block(depth - 1)}"
            )
        if kind == 2:
            cases = "".join(f"case {n}: {self.statement(0)} break; " for n in range(6))
            return f"switch ((u32)({self.value(1)}) % 7) {{ {cases} }}"
        if kind == 3 and self.functions and depth > 1:
            arguments = ", ".join(self.value(1) for _ in range(6))
            return f"{{ u64 r = f{self.rng.randrange(self.functions)}({arguments}); v2 = r; }}"
        if kind == 4:
            return (
                "{ char x = (char)v3; short y = (short)v4; p = turn(p, &x, &y); v5 = (uint8_t)x; }"
            )
        if kind == 5:
            return "memmove(local + (v0 & 1), local + (v1 & 3), sizeof local / 2);"
        if kind in (9, 10):
            return self.scratch(depth)
        return f"{{ u64 r = {self.value()}; {self.place()} = r; total = total * 31 + r; }}"

    def function(self):
        parameters = ", ".join(f"{self.rng.choice(TYPES)} v{n}" for n in range(6))
        body = self.block(2) + self.block(2)
        self.functions += 1
        return (
            f"__attribute__((noinline)) u64 f{self.functions - 1}({parameters}) {{ "
            f"{self.rng.choice(TYPES)} local[8] = {{1, 2, 3}}; struct pair p = {{1, {{2, 3}}, 4}}; "
            f"{body} return (u64)v0 + v2 + v5 + local[v1 & 7] + p.b[0] + p.b[1] + p.b[2]; }}\n"
        )


def program(seed):
    writer = Writer(seed)
    tables = "".join(f"{kind} g{n}[8] = {{{n}, 99}};\n" for n, kind in enumerate(TYPES))
    functions = "".join(writer.function() for _ in range(5))
    lines = "".join(
        f'{{ u64 r = f{n}(i, ~i, i * 77, 5, total, 6); printf("%llu %lld %#10x %-6d|%05u %.3s\\n", '
        f"(unsigned long long)r, (long long)total, (unsigned)r, (int)(short)r, "
        f"(unsigned)r % 999, text); }}"
        for n in range(5)
    )
    main = f"int main(void) {{ for (u32 i = 0; i < 4; i++) {{ {lines} }} }}"
    return PRELUDE + tables + functions + main
