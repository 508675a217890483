"""The colours that all pictures share."""

PAPER, TEXT, FAINT = "#fdfdfb", "#22262e", "#565e6b"
INK = {"S": "#1b1d26", "H": "#c81e2e", "D": "#c81e2e", "C": "#1b1d26"}
FELT = "#1c6b45"
