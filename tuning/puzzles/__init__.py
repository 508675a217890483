"""Finds the course's puzzles: `python -m tuning.puzzles.find`."""
