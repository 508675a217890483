"""Turns the record of a search into a tree to draw, with words for each step."""
