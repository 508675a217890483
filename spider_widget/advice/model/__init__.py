"""The trained networks that say how good a table is, from the cards in sight."""
