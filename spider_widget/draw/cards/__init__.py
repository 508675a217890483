"""Pictures of cards and positions, and the card art that the table shares."""
