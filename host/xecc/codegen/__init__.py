"""Makes the files under lib_ecc*/src/generated. Private; run it with `make generate`."""
