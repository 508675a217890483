"""The scripts that make the weights and find the puzzles. The package never imports them."""
