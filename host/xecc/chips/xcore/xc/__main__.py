"""python -m xecc.chips.xcore.xc PREPROCESSED OUTPUT lowers a file for pthreads, for CMakeLists.txt.

It needs nothing beyond Python's own library.
"""

import sys
from pathlib import Path

from ....base import files
from ....base.errors import ToolError
from . import lower

try:
    source, output = map(Path, sys.argv[1:])
    files.write(output, files.encode(lower(files.decode(source.read_bytes()), native=True)))
except (ToolError, OSError) as error:
    sys.exit(f"error: {error}")
