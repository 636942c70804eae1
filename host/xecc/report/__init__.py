"""The HTML report. Private."""
