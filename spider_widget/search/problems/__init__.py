"""Searches for a line of moves from a start to a goal."""
