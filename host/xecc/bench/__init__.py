"""The host side of app_ecc_bench. Private."""
