import sys

from xecc.base.errors import ToolError
from xecc.bench import figures

from ..figures import peer_tables
from . import BOARDS, measure, section

try:
    measured = figures.load() | measure()
except ToolError as error:
    sys.exit(f"error: {error}")
print("On xecc's simulator. Every result is checked. xecc's are the recorded figures.")
for board in BOARDS:
    print(f"\nOn {board.title}:\n\n{peer_tables.on(board, measured).markdown()}\n")
    for call, found in measured[section(board)].items():
        print(f"{call}:", "; ".join(f"{name} with {build}" for name, (_, build) in found.items()))
