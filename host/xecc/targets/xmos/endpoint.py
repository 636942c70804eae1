"""Live records, through XMOS's xscope endpoint library."""

from __future__ import annotations

import ctypes
import os
import queue
import socket
import subprocess
import time
from collections.abc import Iterator
from ctypes import CFUNCTYPE, c_char_p, c_uint, c_ulonglong, c_void_p
from pathlib import Path

from ...chips.observations import Sample
from ...chips.xcore.captures import MISSING_DATA
from ..application import PROBES
from ..backend import UnavailableError
from .tools import Tools, find_tool

_LOST_PACKETS = 255
_ON_RECORD = CFUNCTYPE(None, c_uint, c_ulonglong, c_uint, c_ulonglong, c_void_p)


def load() -> ctypes.CDLL:
    root = Path(os.environ.get("XMOS_TOOL_PATH") or Path(find_tool("xcc")).parents[1])
    # The tools ship the first name, and their manual gives the second.
    suffix = "dll" if os.name == "nt" else "so"
    paths = [root / "lib" / f"{prefix}xscope_endpoint.{suffix}" for prefix in ("", "lib")]
    faults = []
    for path in paths:
        try:
            library = ctypes.CDLL(str(path))
            library.xscope_ep_connect.argtypes = [c_char_p, c_char_p]
            return library
        except (OSError, AttributeError) as error:
            faults += [str(error)] if path.exists() else []
    cause = "; ".join(faults) or f"there is no {paths[0]} or {paths[1].name}"
    raise UnavailableError(f"the xscope endpoint library will not load ({cause})")


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def live(tools: Tools, image: Path) -> Iterator[Sample]:
    library, port = load(), _free_port()
    arrived: queue.SimpleQueue[Sample] = queue.SimpleQueue()

    def note(probe: int, _time: int, _length: int, value: int, _data: int) -> None:
        """The time is left out, as its unit and its wrapping are not documented."""
        if probe < len(PROBES) or probe == _LOST_PACKETS:  # the tools have records of their own
            arrived.put(Sample(PROBES[probe] if probe < len(PROBES) else MISSING_DATA, 0, value))

    callback = _ON_RECORD(note)  # must outlive the connection
    library.xscope_ep_set_record_cb(callback)
    address = f"localhost:{port}"
    options = (
        ["--xscope-port", address]
        if tools.backend == "xrun"
        else ["--xscope", f"-realtime {address}"]
    )
    command, log = tools.command(tools.backend, *options, image.name), tools.folder / "live.log"
    # For the tool to listen, and for its last records to arrive. Both grow with --timeout.
    connect_seconds, drain_seconds = max(30, tools.seconds / 60), max(2, tools.seconds / 900)
    started = time.monotonic()
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=tools.folder
        )
    try:
        while library.xscope_ep_connect(b"localhost", str(port).encode()):
            if process.poll() is not None or time.monotonic() > started + connect_seconds:
                raise UnavailableError(f"{tools.backend} did not take a live xscope connection")
            time.sleep(0.1)
        try:
            while time.monotonic() < started + tools.seconds:
                has_ended = process.poll() is not None
                try:
                    yield arrived.get(timeout=drain_seconds if has_ended else 0.1)
                except queue.Empty:
                    if has_ended:
                        return
            raise tools.timed_out(tools.backend, tools.seconds)
        finally:
            library.xscope_ep_disconnect()
    finally:
        process.terminate()  # not killed: xrun has to stop its debugger
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
        tools.log.append(log.read_text(errors="replace"))
