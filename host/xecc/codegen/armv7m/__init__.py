"""The kernels of the Cortex-M3, for prime and binary fields of 6 or 8 words."""
