import sys

from xecc.base.errors import ToolError

from ..figures import tables
from . import measure

try:
    print(tables.bearssl({"bearssl": measure()}))
    print("\nP-256, in cycles on xecc's simulator of a startKIT. Every result was checked.")
except ToolError as error:
    sys.exit(f"error: {error}")
