"""Toolchains and simulators. They know nothing about ECC."""
