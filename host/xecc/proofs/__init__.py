"""Proofs of the field kernels, from their machine code. docs/proofs.md explains the method."""
