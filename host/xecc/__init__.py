"""lib_ecc and lib_ecc_par on a simulated xCORE.

`Device` and `EccError` are the whole Python interface. Every submodule is private, and may change.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .device import Device, EccError
else:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that the command can report a fault in the curve table."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import device

        return getattr(device, name)


__all__ = ["Device", "EccError"]
