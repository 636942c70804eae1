import sys

from xecc.base.errors import ToolError
from xecc.targets.boards import STARTKIT, XCORE_AI

from ..figures import dual_tables, tables
from . import measure

try:
    print("P-256, in cycles on xecc's simulator. Every result is checked.\n\nA startKIT:\n")
    print(tables.bearssl({"bearssl": measure(STARTKIT)}).markdown())
    print("\nAn xcore.ai, modelled:\n")
    print(dual_tables.dual_bearssl({"xcoreai bearssl": measure(XCORE_AI)}).markdown())
except ToolError as error:
    sys.exit(f"error: {error}")
