"""The published experiments, rerun. Private."""
