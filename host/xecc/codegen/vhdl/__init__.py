"""Byrne et al.'s processor: the microcode for the hand-written VHDL in units/."""
