"""What a game's choices cost, and what its luck gave."""
