"""Benchmarks. Run one with `python -m bench.NAME`, with nothing else busy."""
