"""The puzzles of the course and the marking of its exercises. Users find them in `search`."""
