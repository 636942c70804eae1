"""Writes a key as a C header. texts.py reads one back."""

from __future__ import annotations

import re
import textwrap

from ...base.errors import ToolError
from . import forms
from .key import Key


def check_header_name(name: str) -> None:
    """Every name that the header defines starts with this one."""
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ToolError(f"--name '{name}' is not a C identifier")
    if name.upper() in ("ECC_ERROR", "ECC_LAST"):
        raise ToolError(f"--name '{name}' would define {name.upper()}_CURVE, as ecc.h does")


def _array(name: str, data: bytes) -> list[str]:
    rows = textwrap.wrap(" ".join(f"{byte:#04x}," for byte in data), 96)
    return ["", f"static const uint8_t {name}[{len(data)}] = {{", *(f"    {x}" for x in rows), "};"]


def header(key: Key, name: str) -> str:
    """Its guard starts as no other header's does, so that no name can hide one of those."""
    curve, macro = key.curve, name.upper()
    included, marker = forms.of(curve).header_lines(macro)
    lines = [
        f"/* A {curve.name} key. The library needs {curve.option}. */",
        f"#ifndef XECC_KEY_{name}",
        f"#define XECC_KEY_{name}",
        "",
        f"#include <{included}>",
        "",
        f"#if !{curve.option}",
        f'#error "this {curve.name} key needs {curve.option} in ecc_conf.h"',
        "#endif",
        "",
        f"#define {marker}",
    ]
    for half, data in (("public", key.public), ("private", key.private)):
        lines += _array(f"{name}_{half}", data) if data else []
    return "\n".join([*lines, "", "#endif"])
