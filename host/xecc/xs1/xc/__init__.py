"""Lowers a subset of XC to C, for XS1 threads or for pthreads. docs/toolchain.md lists it."""

from .lowering import lower, preprocessor_flags

__all__ = ["lower", "preprocessor_flags"]
