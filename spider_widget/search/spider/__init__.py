"""Spider as the searches see it: a problem if every card is known, and else a game."""
