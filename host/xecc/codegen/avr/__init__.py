"""Field kernels for the 8-bit AVR."""

CURVES = ("secp160r1", "P-192", "P-256", "K-163", "B-163")
"""Those that get kernels. lib_ecc/src/arch/avr/ecc_avr.h refuses the others."""
