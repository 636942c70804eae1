"""lib_ecc and lib_ecc_par on a simulated xCORE.

`Device` and `EccError` are the whole Python interface. Every submodule is private, and may change.
"""

from .device import Device, EccError

__all__ = ["Device", "EccError"]
