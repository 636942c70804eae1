"""Stands in for xcc, xsim and xrun: their command lines and formats, on the open toolchain.

The first argument is the tool. $STAND_IN_FAULT names something that goes wrong.
"""

import argparse
import os
import pickle
import signal
import socket
import struct
import sys
from pathlib import Path

from xecc.chips.tools import Options
from xecc.chips.xcore import compiler, linker, probes
from xecc.chips.xcore.probes import Record
from xecc.chips.xcore.simulator import Simulator

FAULT = os.environ.get("STAND_IN_FAULT", "")
BOARDS = ["XCORE-200-EXPLORER", "XK-EVK-XU316", *(["STARTKIT"] if FAULT != "tools-15" else [])]


def xcc(words):
    if words in (["--version"], ["-print-targets"]):
        print("stand-in" if words == ["--version"] else "\n".join(BOARDS))
        return
    parser = argparse.ArgumentParser("xcc", allow_abbrev=False)
    parser.add_argument("-target", required=True, choices=BOARDS)
    parser.add_argument("-O", choices=["s"])
    parser.add_argument("-report", action="store_true")
    parser.add_argument("-I", action="append", default=[], type=Path)
    parser.add_argument("-D", action="append", default=[])
    parser.add_argument("-o", type=Path)
    parser.add_argument("sources", nargs="+", type=Path)
    given = parser.parse_args(words)
    is_portable = "ECC_CONF_PORTABLE=1" in given.D or all(p.suffix != ".S" for p in given.sources)
    if FAULT == "assembler" and not is_portable:
        sys.exit("Error: unknown directive")
    configs = [path for path in given.sources if path.suffix == ".xscope"]
    declared = probes.read(configs[0]) if configs else []
    options = Options((*given.I, probes.header_folder(declared)), tuple(given.D), ("-Os",))
    units = compiler.compile_units([p for p in given.sources if p not in configs], options)
    image = linker.link(units)
    given.o.write_bytes(pickle.dumps((image, declared)))
    print(f"  Memory available:       65536,   used:      {image.ram_bytes} .  OKAY")


def to_xmt(declared, records):
    """As tools 14 write DISCRETE probes: each value when the next arrives, and so never the last.

    A probe's first record may have no start, and the tools add records of their own.
    """
    lines = ['<?xml version="1.0"?>', "<XtEvents>"]
    lines += [f'<XtEventType Id="{n}" Name="{probe.name}"/>' for n, probe in enumerate(declared)]
    lines += ['<XtEventType Id="255" Name="Missing Data"/>', '<Record Type="200" Start="1"/>']
    held = {}
    for record in records:
        now = record.tick * 10_000
        if record.probe in held or record.probe == 255:
            start, value = held.get(record.probe, (now, record.value))
            lines.append(
                f'<Record Type="{record.probe}" Start="{start}" End="{now}" User="{value}"/>'
            )
        held[record.probe] = now if record.probe in held else 0, record.value
    return "\n".join([*lines, "</XtEvents>"])


def serve(address, records):
    host, port = address.split(":")
    assert host == "localhost"
    with socket.create_server(("127.0.0.1", int(port))) as server, server.accept()[0] as client:
        client.sendall(b"".join(struct.pack("=II", r.probe, r.value) for r in records))


def run(tool, words):
    if tool == "xrun" and words == ["-l"]:
        print("No Available Devices Found" if FAULT == "no-board" else "0 XMOS startKIT 12345678")
        return
    parser = argparse.ArgumentParser(tool, allow_abbrev=False)
    parser.add_argument("image", type=Path)
    if tool == "xrun":
        parser.add_argument("--io", action="store_true")
        parser.add_argument("--xscope", action="store_true")
        parser.add_argument("--xscope-file")
        parser.add_argument("--xscope-port")
        given = parser.parse_args(words)
        file, address = given.xscope_file, given.xscope_port
    else:
        parser.add_argument("--xscope", default="")
        given = parser.parse_args(words)
        mode, _, value = given.xscope.partition(" ")
        file, address = mode == "-offline" and value, mode == "-realtime" and value
    if FAULT == "hang":
        signal.pause()
    image, declared = pickle.loads(given.image.read_bytes())
    simulator = Simulator(image)
    if tool == "xsim" or given.io or given.xscope:
        simulator.stdout = sys.stdout.buffer
    simulator.run()
    records = simulator.records
    if FAULT == "lost-packet":
        records[3] = Record(255, records[3].tick, 1)
    if FAULT == "empty-capture" and file:
        records = []
    if address:
        serve(address, records)
    elif file and FAULT != "no-capture":
        if tool == "xrun":  # as tools 14 would, and xsim as XTC 15 would
            Path(f"{file}.xmt").write_text(to_xmt(declared, records))
        else:
            Path(f"{file}.vcd").write_text(probes.to_vcd(declared, records))


if __name__ == "__main__":
    xcc(sys.argv[2:]) if sys.argv[1] == "xcc" else run(sys.argv[1], sys.argv[2:])
