"""The curve table, the reference arithmetic, the numbers of the C API, and key files."""

from .table import CURVES, Curve, Field, find, load, words_for

__all__ = ["CURVES", "Curve", "Field", "find", "load", "words_for"]
