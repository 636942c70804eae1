"""Seeded XC programs, each beside plain C that must print the same.

In the C, a `par` is its calls one after another, a replicator is a loop, and a channel is a queue.
"""

import random

NUMBERS = [
    *("char", "signed char", "short", "unsigned short", "int", "unsigned", "long long"),
    *("unsigned long long", "small", "enum colour"),
]
PRELUDE = """
#include <stdio.h>
#include <string.h>
typedef signed char small;
typedef unsigned word;
enum colour { RED, GREEN = 2, BLUE };
struct pair { short a; long long b; };
struct gain { int level; } gains[3];
static const int TWO = 2;
unsigned long long seen[16];
"""
QUEUES = """
typedef struct { unsigned words[8], sent, taken; } queue;
#define SEND(c, x) do { __typeof__(x) v = (x); memcpy(&(c)->words[(c)->sent++ % 8], &v, 4); } while (0)
#define TAKE(c, x) memcpy(&(x), &(c)->words[(c)->taken++ % 8], 4)
"""  # noqa: E501


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.tasks = {"xc": [], "c": []}
        # Some are also the names of a tag, a member or a type.
        self.variables = ["gain", "level", "pair", "word"]

    def value(self, names, depth=2):
        rng = self.rng
        if depth == 0:
            return rng.choice([*names, *names, str(rng.randrange(9)), "3u", "-5", "BLUE", "7LL"])
        a, b = self.value(names, depth - 1), self.value(names, depth - 1)
        return rng.choice(
            [
                *(f"({a} {operator} {b})" for operator in ("+", "-", "*", "&", "<", ">=")),
                *(f"({a} {operator} 5)" for operator in ("%", "/", ">>")),
                f"({rng.choice(NUMBERS)}){a}",
                f"({a} ? {b} : -1)",
                f"(sizeof({a}) - 5)",
            ]
        )

    def task(self, body, xc_parameters, c_body=None, c_parameters=None):
        name = f"task{len(self.tasks['c'])}"
        self.tasks["xc"].append(f"void {name}({xc_parameters}) {{ {body} }}\n")
        self.tasks["c"].append(
            f"void {name}({c_parameters or xc_parameters}) {{ {c_body or body} }}\n"
        )
        return name

    def recorder(self, slot, names):
        """A call that notes each argument, as its parameter's type has it."""
        kinds = [self.rng.choice(NUMBERS) for _ in range(self.rng.randint(1, 5))]
        parameters = "".join(f", {kind} p{n}" for n, kind in enumerate(kinds))
        body = "".join(f"seen[at] = seen[at] * 31 + p{n}; " for n in range(len(kinds)))
        name = self.task(
            f"{body} seen[at] += both.b + list[1];",
            f"int at, struct pair both, short list[]{parameters}",
        )
        return f"{name}({slot}, two, shorts, {', '.join(self.value(names) for _ in kinds)});"

    def replicator(self):
        kind, first = self.rng.choice(NUMBERS[:-1]), self.rng.randrange(3)
        name = self.rng.choice(["i", "level"])
        header = self.rng.choice(
            [
                f"{kind} {name} = {first}; {name} < {first} + BLUE; {name}++",
                f"{kind} {name} = {first}; {name} <= TWO; ++{name}",
                f"{kind} {name} = 0; {name} < sizeof gains / sizeof gains[0]; {name} += 2",
                f"{kind} {name} = 3; {name} > {first}; {name}--",
            ]
        )
        call = self.recorder(name, [name, name, *self.variables])
        return f"par ({header}) {call}", f"for ({header}) {call}"

    def channel(self):
        streaming, index = self.rng.choice(["", "streaming "]), self.rng.randrange(2)
        sent = self.rng.choice(["int", "unsigned", "float"])
        start = f"{sent} x = {'1.5f' if sent == 'float' else 'first'};"
        got = f"seen[{8 + index}] += gains[{index}].level;"
        sender = self.task(
            f"{start} c <: x;",
            f"{streaming}chanend c, long long first",
            f"{start} SEND(c, x);",
            "queue *c, long long first",
        )
        receiver = self.task(
            f"c[{index}] :> gains[{index}].level; {got}",
            f"{streaming}chanend c[2]",
            f"TAKE(&c[{index}], gains[{index}].level); {got}",
            "queue c[2]",
        )
        # Only the types of C make this the index.
        at, value = f"(0u - {2 - index}) % TWO", self.value(self.variables)
        return (
            (f"{streaming}chan c[TWO];", f"{sender}(c[{at}], {value}); {receiver}(c);"),
            ("queue c[2] = {0};", f"{sender}(&c[{at}], {value}); {receiver}(c);"),
        )

    def selection(self):
        """Every channel is ready, so an ordered select takes the first case whose guard holds."""
        rng = self.rng
        order = rng.sample(range(3), 3)
        guards = [rng.choice(["1", "x & 1", "x < 0", "x % 3"]) for _ in order]
        note = "seen[13] = seen[13] * 31 + got + {} + calls;"
        wait = "timer t; unsigned now; t :> now; t when timerafter(now + 999) :> void;"
        cases = "".join(
            f"case {guard} => c[{n}] :> got: {note.format(n)} left[{n}] = 0; break; "
            for n, guard in zip(order, guards, strict=True)
        )
        chain = "".join(
            f"if ({guard}) {{ got = x + (taken = {n}); {note.format(n)} }} else "
            for n, guard in zip(order, guards, strict=True)
        )
        start, otherwise = "int got = 0, calls = 0;", "seen[13] += 5;"
        taker = self.task(
            f"{start} int left[3] = {{1, 1, 1}}; {wait}\n#pragma ordered\n"
            f"select {{ {cases} default: {otherwise} break; }} "
            "for (int n = 0; n < 3; n++) if (left[n]) "
            "select { case c[calls++, n] :> got: seen[14] += got + calls; break; }",
            "streaming chanend c[3], int x",
            f"{start} int taken = -1; {chain} {otherwise} "
            "for (int n = 0; n < 3; n++) if (n != taken) seen[14] += x + n + ++calls;",
            "int x",
        )
        sender = self.task(
            "for (int n = 0; n < 3; n++) c[n] <: x + n;",
            "streaming chanend c[3], int x",
            ";",
            "void",
        )
        x = rng.randint(-50, 50)
        in_xc = f"{{ streaming chan c[3]; par {{ {sender}(c, {x}); {taker}(c, {x}); }} }}\n"
        return in_xc, f"{taker}({x});\n"

    def block(self):
        names = self.variables
        locals_ = "".join(
            f"{self.rng.choice(NUMBERS)} {name} = {self.rng.randint(-300, 300)}; " for name in names
        )
        call, loops, channels = self.recorder(12, names), self.replicator(), self.channel()
        return [
            f"{{ {locals_} {declared} {par} {{ {call} {loop} {tasks} }} }}\n"
            for par, loop, (declared, tasks) in zip(("par", ""), loops, channels, strict=True)
        ]


def programs(seed):
    """The XC, and the C."""
    writer = Writer(seed)
    parts = [*(writer.block() for _ in range(6)), *(writer.selection() for _ in range(3))]
    blocks = zip(*parts, strict=True)
    start = "int main(void) { struct pair two = {1, -2}; short shorts[2] = {3, -4};\n"
    end = 'for (int n = 0; n < 16; n++) printf("%llx\\n", seen[n]); return 0; }'
    return [
        "".join([PRELUDE, extra, *writer.tasks[language], start, *body, end])
        for language, extra, body in zip(("xc", "c"), ("", QUEUES), blocks, strict=True)
    ]
