"""Searches for the value of a game, against an adversary or against chance."""
