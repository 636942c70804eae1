"""Field kernels for the 8-bit AVR."""
