"""The rules of docs/architecture.md, each shown to catch a breach."""

import ctypes
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support import copy_libraries, long, need
from xecc.base.errors import BuildError
from xecc.base.project import ROOT
from xecc.chips import native, tools
from xecc.chips.xcore import compiler, engine
from xecc.chips.xcore.chip import XS1
from xecc.curves import api
from xecc.targets import xcore
from xecc.targets.firmware import LIBRARIES, LIBRARY_FLAGS, Configuration

PROCESSOR = re.compile(
    r"\b(ECC_(XCORE|AVR|ARM)\w*|__(AVR|ARM|XS\d|xcore)\w*|\w+_(xcore|avr|armv7m)\b)"
)
FILE_NAME = re.compile(
    r"(?<![\w/.<{$*-])(?:\.\./)*((?:[\w.]+/)*\w+\.(?:py|[chS]|xc|md|toml|vhd|cpp))\b(?!>)"
)


def own_files():
    command = [need("git"), "ls-files", "-zco", "--exclude-standard"]
    names = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return [Path(name) for name in names.split("\0")[:-1] if (ROOT / name).is_file()]


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("curves/api.py", ""),
        ("curves/api.py", "from ..bench import cases"),
        ("codegen/formulas/steps.py", "from ..xcore import costs"),
        ("chips/avr/calls.py", "from ..xcore import isa"),
    ],
)
def test_imports_run_downward(tmp_path, module, line):
    shutil.copytree(ROOT / "host/xecc", tmp_path / "xecc", ignore=shutil.ignore_patterns("*.pyc"))
    with (tmp_path / "xecc" / module).open("a") as file:
        file.write(line)
    linter = need(str(Path(sys.executable).with_name("lint-imports")))
    command = [linter, "--no-cache", "--config", ROOT / "pyproject.toml"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, "BROKEN" in done.stdout) == (bool(line), bool(line))


def test_python_and_c_agree_on_the_simulator():
    class Swapped(ctypes.Structure):
        _fields_ = engine.Stop._fields_[::-1]

    for planted, message in (
        ({"structures": {"xs1_stop": Swapped}}, r"offsetof\(xs1_stop, tile_id\) == 0"),
        ({"constants": {"XS1_TRAP": 5}}, "XS1_TRAP == 5"),
        ({"functions": {"xs1_cycle": [ctypes.c_uint32, ctypes.c_void_p]}}, "xs1_cycle"),
    ):
        with pytest.raises(BuildError, match=f"Python expects.*{message}"):
            native.build_library(replace(engine.MIRROR, **planted), [*engine.macros(XS1), "-O0"])


def test_only_a_port_names_its_processor():
    sources = (p for name in LIBRARIES for p in (ROOT / name / "src").rglob("*") if p.is_file())
    above = [p for p in sources if not {"arch", "xcore", "avr"} & set(p.relative_to(ROOT).parts)]
    assert len(above) > 100
    assert {p.name: found[0] for p in above if (found := PROCESSOR.search(p.read_text()))} == {}
    assert PROCESSOR.search((ROOT / "lib_ecc/src/arch/ecc_target.h").read_text())


def test_an_unknown_processor_gets_one_warning_that_a_setting_ends():
    def said(*defines):
        flags = Configuration(defines).options(()).preprocessor_flags
        source = ROOT / "lib_ecc/src/arch/portable/ecc_arch_portable.c"
        command = [*native.host_compiler(), *LIBRARY_FLAGS[1:], *flags, "-fsyntax-only", source]
        return tools.run_tool([*command, "-idirafter", compiler.INCLUDE])[1]

    assert re.search(r"warning.*leak the key.*12 KB of stack.*ECC_CONF_ACCEPT_UNKNOWN_CPU", said())
    assert said(api.UNKNOWN_CPU) == said("__XS1B__", "ecc_clmul16=ecc_xcore_clmul16") == ""


@long
def test_what_ships_needs_nothing_of_the_study(tmp_path):
    for folder in copy_libraries(tmp_path).glob("*/src/study"):
        shutil.rmtree(folder)
    calls = "ecc_self_test", "ecc_par_ecdh", "ecc_par_split_ladder"
    without = xcore.callable_image(Configuration(root=tmp_path), *calls)
    assert without.contents == xcore.callable_image(Configuration(), *calls).contents


@long
def test_the_study_changes_no_call_that_ships():
    calls = "ecc_self_test", "ecc_par_ecdh", "ecc_par_sign", "ecc_par_verify"
    plain, study = (xcore.callable_image(Configuration(x), *calls) for x in ((), (api.STUDY,)))
    assert plain.contents == study.contents


def missing_files(text, known):
    names = set(FILE_NAME.findall(text))
    return {name for name in names if not any(f"/{path}".endswith(f"/{name}") for path in known)}


def test_every_file_that_a_comment_or_a_page_names_exists():
    files = own_files()
    known = [path.as_posix() for path in files]
    others = {"ecc_conf.h", "bench_plan.h", "unity.c", "a.c", "b.c"}  # not the project's own
    others |= {"ecc_microcode.vhd", "ecc_vector.vhd"}  # which `xecc rtl` writes
    others |= {"credentials.h"}  # a TLS client's own keys
    others |= {"psa/crypto.h", "psa_crypto.c", "ecdh.h", "ecdsa.h", "ecp.h", "ssl.h"}  # Mbed TLS's
    found = {}
    for path in files:
        text = (ROOT / path).read_text(errors="replace")
        if path.suffix == ".md":
            prose = " ".join(re.findall(r"\]\((?!http)([^)]*)\)", text))
        elif path.suffix == ".py" and path.parts[0] != "tests":
            prose = " ".join(re.findall(r'""".*?"""|  # [^\n]*', text, re.DOTALL))
        elif path.suffix == ".vhd":
            prose = " ".join(re.findall(r"--[^\n]*", text))
        elif path.suffix in (".c", ".h", ".S", ".xc") and "format_1" not in path.parts:
            prose = " ".join(re.findall(r"/\*.*?\*/", text, re.DOTALL))
        else:
            continue
        if names := missing_files(prose, known) - others:
            found[path.as_posix()] = names
    assert found == {}
    assert missing_files("see codegen/scripts.py and ecc.h", known) == {"codegen/scripts.py"}


def test_every_indirect_dependency_is_pinned():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(Requirement(x).name) for x in lines if x and x[0] != "#"}

    def needs(name, extra=""):
        wanted = map(Requirement, importlib.metadata.requires(name) or [])
        own = (x for x in wanted if not x.marker or x.marker.evaluate({"extra": extra}))
        return {canonicalize_name(x.name) for x in own}

    direct = needs("xecc", "test")
    reached = set(direct)
    while new := set().union(*map(needs, reached)) - reached:
        reached |= new
    assert len(reached - direct) > 5
    assert reached - direct - pinned == set()


def stale_lines(page):
    """A block of code after `<!-- from: FILES -->` has only lines of those files."""
    blocks = re.findall(r"<!-- from: (.*?) -->\n```\w*\n(.*?)```", page, re.DOTALL)
    assert blocks
    for names, excerpt in blocks:
        texts = ((ROOT / name).read_text() for name in names.split())
        lines = {line.strip() for text in texts for line in text.splitlines()}
        yield from (line for line in excerpt.splitlines() if line not in lines)


def test_the_formula_page_quotes_todays_files():
    page = (ROOT / "docs/formula.md").read_text()
    assert list(stale_lines(page)) == []
    assert list(stale_lines(page.replace("ldc r6,0", "ldc r6,77"))) == ["ldc r6,77"]
