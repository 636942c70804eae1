"""Simulation and synthesis of VHDL, with GHDL, Verilator, Yosys and nextpnr."""
