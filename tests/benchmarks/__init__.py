"""Measurements, run by `make bench`. They are not tests, and pytest collects none of them.

Each sub-package names its own in `BENCHMARKS`, and imports nothing heavy until one is called.
"""
