"""An open toolchain and cycle-level simulator for xCORE. Private; knows nothing of ECC."""
