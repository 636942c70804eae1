"""An open toolchain and cycle-level simulator for one XS1 tile. Private; knows nothing of ECC."""
