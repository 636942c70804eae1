"""Calls of constructors and destructors, written out so that their stacks can be sized."""

from __future__ import annotations

from collections.abc import Sequence

from .assembler import assemble
from .chip import Chip
from .symbols import SymbolTable
from .units import Unit

_XSCOPE_HOOK = "xscope_user_init"


def _function(name: str, calls: Sequence[str], last: str) -> str:
    """It passes its first two arguments on to `last`."""
    body = ["entsp 4", "stw r0, sp[1]", "stw r1, sp[2]", *(f"bl {call}" for call in calls)]
    body += ["ldw r0, sp[1]", "ldw r1, sp[2]", f"bl {last}", "retsp 4"]
    lines = [f".globl {name}", ".align 4", f".cc_top {name}.function", f"{name}:", *body]
    return "\n".join([*lines, f".cc_bottom {name}.function", ""])


def unit_for(
    units: Sequence[Unit], symbols: SymbolTable, chip: Chip, main: str, openers: Sequence[str]
) -> Unit:
    """What takes the place of the run time's ways into and out of main, if the program needs that.

    The `openers` are functions of the run time, which are called before any constructor.
    """
    hooks = sorted((hook for unit in units for hook in unit.hooks), key=lambda hook: hook.priority)
    first = [hook.symbol for hook in hooks if hook.is_constructor]
    last = [hook.symbol for hook in reversed(hooks) if not hook.is_constructor]
    if symbols.owner(_XSCOPE_HOOK):
        first.insert(0, _XSCOPE_HOOK)
    first[:0] = openers
    text = _function("__enter_main", first, main) if first or main != "main" else ""
    if last:
        text += _function("exit", last, "_Exit") + _function(
            "__xc_tile_done", last, "__xc_stop_tile"
        )
    return assemble(text, "the run time", chip)
