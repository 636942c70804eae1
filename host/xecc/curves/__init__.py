"""The curve table, the reference arithmetic, the numbers of the C API, and key files."""

from .curve25519 import find_any
from .table import CURVES, Curve, Field, FieldKind, NamedCurve, find, load, words_for

__all__ = [
    "CURVES",
    "Curve",
    "Field",
    "FieldKind",
    "NamedCurve",
    "find",
    "find_any",
    "load",
    "words_for",
]
