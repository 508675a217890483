"""Tunes the solver's costs: `python -m tuning.solver.tune`."""
