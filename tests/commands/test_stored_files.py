"""Files that release 62ad04f wrote, in format 1 of each kind. The key is the number 7."""

import json
from pathlib import Path

from support import xecc

STORED = Path(__file__).with_name("format_1")


def report_rows(name, folder):
    assert xecc("report", STORED / name, "--csv", "a.csv", cwd=folder).returncode == 0
    return [",".join(row.split(",")[:8]) for row in (folder / "a.csv").read_text().splitlines()[1:]]


def test_results(tmp_path):
    stored = json.loads((STORED / "results.json").read_text())["results"]
    assert len(stored) == 4
    assert report_rows("results.json", tmp_path) == [",".join(map(str, r.values())) for r in stored]


def test_a_capture(tmp_path):
    assert report_rows("capture.vcd", tmp_path) == [
        "secp128r1,scalar-mul,ladder,stages,3,2373920,0,True"
    ]


def test_an_image():
    done = xecc("run", STORED / "image.xe")
    assert (done.returncode, done.stdout) == (7, "stored\n")


def test_an_image_for_two_tiles():
    """Release 32b552f wrote it, and it leaves the simulator to connect its tiles."""
    done = xecc("run", STORED / "two_tiles.xe")
    assert (done.returncode, done.stdout) == (0, "42\n")


def test_a_key_header(write):
    source = """
        #include <string.h>
        #include "key.h"
        int main(void) {
            uint8_t point[65];
            return ecc_public_key(DEVICE_CURVE, point, 65, device_private, 32) ||
                   memcmp(point, device_public, 65);
        }
    """
    assert xecc("run", f"-I{STORED}", write("main.c", source)).returncode == 0
