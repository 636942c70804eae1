"""docs/tutorial.md, followed as a reader would: its files are saved, and its commands are run."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import install_stand_ins, long, need
from xecc.base.project import ROOT
from xecc.chips.xcore import compiler
from xecc.targets.firmware import LIBRARIES

PAGE = (ROOT / "docs/tutorial.md").read_text()
BLOCK = re.compile(r"(?:Save this as `([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def as_script(page):
    lines = ["set -euo pipefail"]
    for name, language, text in BLOCK.findall(page):
        assert name or language == "sh"
        lines.append(f"cat >{name} <<'END'\n{text}END" if name else text)
    return "\n".join(lines)


@long
def test_every_command(tmp_path):
    checkout, tools = tmp_path / "xecc", install_stand_ins(tmp_path / "XMOS")
    (checkout / ".venv").mkdir(parents=True)
    for name in ("Makefile", "pyproject.toml", "constraints.txt", "xmos", *LIBRARIES):
        (checkout / name).symlink_to(ROOT / name)
    (checkout / ".venv/bin").symlink_to(Path(sys.executable).parent)
    (checkout / ".venv/has-runtime").touch()
    (tmp_path / "lib_xassert/lib_xassert/api").mkdir(parents=True)
    shutil.copy(compiler.INCLUDE / "xassert.h", tmp_path / "lib_xassert/lib_xassert/api")
    need("make"), need("openssl")
    environment = {"PATH": f"{tools}/bin:{os.environ['PATH']}", "XMOS_MAKE_PATH": str(tools)}
    environment |= {"XMOS_MODULE_PATH": "", "MAKEFLAGS": "", "ARGS": ""}  # not those of make test
    done = subprocess.run(
        [need("bash"), "-c", as_script(PAGE)],
        cwd=checkout,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    app = checkout / "first_app"
    printed = re.findall(r"^[0-9a-f]{128}\n", done.stdout, re.MULTILINE)
    assert printed == 3 * [(app / "signature.hex").read_text()]  # on one core, in xsim, by xrun
    one, four = (json.loads((app / f"{n}.json").read_text())["cycles"] for n in ("one", "four"))
    assert one > 2 * four
    assert (checkout / "report.html").is_file()


def test_its_cmake_file_is_an_examples():
    [ours] = (text for name, _, text in BLOCK.findall(PAGE) if name == "CMakeLists.txt")
    example = (ROOT / "examples/secure_boot/CMakeLists.txt").read_text()
    assert ours == example.replace("secure_boot", "first_app").replace("../../", "../")
