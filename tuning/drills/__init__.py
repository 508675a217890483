"""Finds the drills that come with the package: `python -m tuning.drills.find`."""
