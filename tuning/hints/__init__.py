"""Trains the hints' networks: `python -m tuning.hints.train SUITS`."""
