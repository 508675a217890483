"""Monte Carlo tree search, of a problem or of a game."""
