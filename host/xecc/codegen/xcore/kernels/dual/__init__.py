"""Compiles the same descriptions for XS2 and XS3, in dual issue.

rewrites.py works on values, spills.py gives them registers, and slots.py fills the two lanes.
"""
