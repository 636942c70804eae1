"""Runs the xecc command in a fork of a process that has already imported it.

Importing takes longer than most commands do. The fork gets the test's environment and folder, and
nothing else of the test's process.
"""

import multiprocessing
import os
import pkgutil
import subprocess
import sys
import tempfile
from pathlib import Path

from xecc import cli, commands

_STREAMS = "stdin", "stdout", "stderr"
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [__name__, *(f"xecc.commands.{each.name}" for each in pkgutil.iter_modules(commands.__path__))]
)


def _main(arguments, environment, cwd, folder):
    multiprocessing.set_start_method(None, force=True)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    for number, name in enumerate(_STREAMS):
        os.dup2(os.open(folder / name, os.O_WRONLY if number else os.O_RDONLY), number)
        setattr(sys, name, os.fdopen(number, "w" if number else "r", 1 if number == 2 else -1))
    sys.argv[1:] = arguments
    sys.exit(cli.main())


def run(arguments, stdin, cwd):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in _STREAMS:
            (folder / name).write_bytes(stdin if name == "stdin" else b"")
        given = arguments, dict(os.environ), cwd or Path.cwd(), folder
        process = _CONTEXT.Process(target=_main, args=given)
        process.start()
        process.join()
        stdout, stderr = ((folder / name).read_bytes().decode() for name in _STREAMS[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, stdout, stderr)
