"""Measures the figures of docs/figures.json, and makes the tables of the docs from them."""
