"""Drills: positions with a goal that the cards in sight are sure to reach."""
