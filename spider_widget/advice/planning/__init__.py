"""How the best plans of a position are found, and put in the form that a player should see."""
