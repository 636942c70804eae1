"""An installed xecc works with no checkout, and its cache survives company and interruption."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import long, need
from xecc.base import cache
from xecc.base.project import ROOT

BENCH = ("bench", "--curve", "secp128r1", "--op", "ecdh")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@long
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_works_in_any_folder(tmp_path, way):
    git, checkout, home = need("git"), tmp_path / "checkout", tmp_path / "My Files (x86) [1]"
    for name in call(git, "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0")[:-1]:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    call(sys.executable, "-m", "venv", home / "venv")
    pip = (home / "venv/bin/python", "-m", "pip")
    if way == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
        call(*pip, "install", *tmp_path.glob("*.whl"))
    else:
        for words in (["init"], ["add", "."], ["commit", "-m", "test"]):
            call(git, "-c", "user.name=test", "-c", "user.email=test@invalid", *words, cwd=checkout)
        call(*pip, "install", f"git+{checkout.as_uri()}")
    shutil.rmtree(checkout)

    # Two at once, on an empty cache.
    environment = os.environ | {"XECC_CACHE": str(home / "cache [2]")}
    commands = [
        [home / "venv/bin/xecc", *BENCH, "--json", f"{n}.json", "--report", f"{n}.html"]
        for n in "ab"
    ]
    running = [subprocess.Popen(command, cwd=home, env=environment) for command in commands]
    assert [process.wait() for process in running] == [0, 0]
    first, second = (json.loads((home / f"{name}.json").read_text()) for name in "ab")
    assert first == second
    assert [result["verified"] for result in first["results"]] == [True, True]
    shutil.rmtree(home)  # a venv is large


def test_an_interrupted_build_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    def interrupted(path):
        path.write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setenv("XECC_CACHE", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        cache.file(["key"], ".s", interrupted)
    assert list(tmp_path.iterdir()) == []
    assert cache.file(["key"], ".s", lambda path: path.write_text("whole")).read_text() == "whole"
