"""Thousands of positions at once, in NumPy. The solver and the hints both search with it."""
