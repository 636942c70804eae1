"""The libraries on the Cortex-M3, as either compiler builds them."""

from dataclasses import replace
from functools import cache

from xecc.chips.armv7m.simulator import Simulator
from xecc.chips.objects import Compiler
from xecc.chips.session import Session
from xecc.targets import one_core
from xecc.targets.armv7m import Unicorn

from . import need


@cache
def _gcc():
    command = "arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb", "-ffunction-sections"
    gcc = Compiler("the Cortex-M3", (*command, "-fdata-sections"), "")
    return replace(gcc, version=gcc.run("--version")[0])


def session(configuration, *functions, compiler="clang -Os", wait_states=0):
    name, level = compiler.split()
    tools = replace(Unicorn.tools, library_flags=(level, *Unicorn.tools.library_flags[1:]))
    if name == "gcc":
        need("arm-none-eabi-gcc")
        tools = replace(tools, compiler=_gcc)
    image = one_core.callable_image(tools, configuration, *functions)
    chip = Simulator(image, wait_states)
    for field in ("p192", "p256"):
        if start := image.addresses.get(f"ecc_{field}_run"):
            end = next(symbol.address for symbol in image.symbols if symbol.address > start)
            chip.expect_full_operands(start, end - start)
    return Session(chip)
