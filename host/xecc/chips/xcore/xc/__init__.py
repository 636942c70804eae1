"""Lowers a subset of XC to C, for xCORE or for pthreads. docs/toolchain.md lists it.

The parser knows every name's scope and type. It copies tokens through as it reads them, and
rewrites only what C lacks. Conversions and type errors are left to the C compiler, which also
checks each constant that was worked out here. It is built in layers, each a subclass of the last:
tokens.Cursor, Expressions, Declarations, Pars, Transfers and Statements.
"""

from .lowering import lower, preprocessor_flags

__all__ = ["lower", "preprocessor_flags"]
