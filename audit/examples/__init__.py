"""Ordinary suites, written against the public API. Nothing else in the package imports them."""
