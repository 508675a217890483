"""Holds `search.check` to independent oracles, on right answers and on mutants of them."""
