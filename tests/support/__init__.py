"""What several test files share."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from xecc.base import cache
from xecc.base.project import ROOT
from xecc.chips.tools import Options
from xecc.chips.xcore import compiler, hosted, linker
from xecc.chips.xcore.assembler import assemble
from xecc.chips.xcore.chip import XS1
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import CURVES
from xecc.targets import boards
from xecc.targets.firmware import LIBRARIES

from . import forked

SHARED = ROOT.parent / "shared"
every_curve = pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)
long = pytest.mark.long


def quick_and_long(quick, others):
    """Parameters, of which `make test` takes only the first list."""
    return [*quick, *(pytest.param(value, marks=long) for value in others)]


def xecc(*arguments, stdin=b"", cwd=None):
    """Runs the command as a user would, in a process of its own."""
    done = forked.run(list(map(str, arguments)), stdin, cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return program


def from_conda_forge(package):
    """The folder in which that package is installed."""
    folder = cache.path_for([package], "")
    if not (done := folder / "installed").exists():
        command = [need("micromamba"), "create", "-qy", "-p", folder, "-c", "conda-forge", package]
        subprocess.run(command, check=True)
        done.touch()
    return folder


def openssl(*arguments, stdin=b"", check=True):
    command = [need("openssl"), *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, check=check).stdout


def link(*sources, warn=lambda _: None, chip=XS1):
    """An image without the ECC libraries."""
    units = compiler.compile_units(sources, Options(), warn, chip)
    return linker.link(units, warn, chip=chip)


def link_assembly(text, chip=XS1):
    """`text` starts at the base of RAM, with no run time."""
    return linker.link([assemble(f".globl _start\n_start:\n{text}", "test.S", chip)], chip=chip)


def run(image, *settings, **options):
    simulator = Simulator(image, *settings, **options)
    simulator.run()
    return simulator


def run_natively(source, *flags):
    options = Options(flags=("-O1", "-w", "-funsigned-char", *flags))
    return subprocess.run([hosted.build([source], options)], capture_output=True, check=True).stdout


def copy_libraries(root):
    for name in LIBRARIES:
        shutil.copytree(ROOT / name, root / name)
    return root


def plant(path, right, wrong):
    """Puts a fault into a copy of the sources."""
    text = path.read_text()
    assert right in text
    path.write_text(text.replace(right, wrong, 1))


def avr_session(configuration, *functions):
    return boards.simulator_of(boards.ATMEGA128).session(configuration, *functions)


def header_version():
    text = (ROOT / "lib_ecc/api/ecc_version.h").read_text()
    return ".".join(re.findall(r"ECC_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", text))


def install_stand_ins(root):
    """Makes `root` look like a folder of XMOS's tools, and returns it."""
    (root / "bin").mkdir(parents=True)
    here = ROOT / "tests/support"
    commands = {
        x: [sys.executable, str(here / "stand_in_tools.py"), x] for x in ("xcc", "xsim", "xrun")
    }
    for name, command in (commands | {"xmake": ["make"]}).items():
        (root / "bin" / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        (root / "bin" / name).chmod(0o755)
    (root / "xcommon/module_xcommon/build").mkdir(parents=True)
    shutil.copy(here / "stand_in_xmake.mk", root / "xcommon/module_xcommon/build/Makefile.common")
    return root
