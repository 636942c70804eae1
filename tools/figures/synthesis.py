"""The size and the clock of the VHDL processor. Placing and routing takes about 15 minutes."""

from __future__ import annotations

from concurrent.futures import ProcessPoolExecutor

from xecc import curves
from xecc.base.tables import Figures
from xecc.chips.fpga import netlist, synthesis
from xecc.codegen.vhdl import emitter, methods
from xecc.codegen.vhdl.microcode import Microcode
from xecc.targets import boards

# With four multipliers in DSP blocks, the router does not finish.
_ECP5 = (("fpga-dsp", "P-256", "ladder", 1), ("fpga", "P-192", "ladder", 4))
_VIRTEX_2 = (
    *(("fpga", "P-192", "ladder", n) for n in range(1, 5)),
    ("fpga", "P-192", "double-add/3", 4),
)


def _verilog(target: str, name: str, method: str, multipliers: int) -> str:
    design = boards.FPGAS[target].design(curves.find(name), multipliers)
    code = Microcode(design, methods.controller(design.curve, method))
    return netlist.verilog_of(emitter.processor(code), emitter.TOP)


def measure() -> Figures:
    with ProcessPoolExecutor() as pool:
        running = {
            ("ECP5-85", *row): pool.submit(
                synthesis.ecp5, _verilog(*row), emitter.TOP, boards.BOARDS[row[0]].clock_hz
            )
            for row in _ECP5
        }
        for row in _VIRTEX_2:
            key = "Virtex-II", *row
            running[key] = pool.submit(synthesis.virtex_2, _verilog(*row), emitter.TOP)
        return {"synthesis": {" ".join(map(str, k)): job.result() for k, job in running.items()}}
