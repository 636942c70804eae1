"""The Cortex-M3: a toolchain, and a timing model around the Unicorn emulator."""
