"""The colours and the styles of text that all pictures share."""

PAPER, TEXT, FAINT, RULE, BLUE = "#fdfdfb", "#22262e", "#565e6b", "#d5d9df", "#1f6fc4"
INK = {"S": "#1b1d26", "H": "#c81e2e", "D": "#c81e2e", "C": "#1b1d26"}
FELT = "#1c6b45"

BOLD, QUIET = 'font-weight="700"', f'fill="{FAINT}"'
FIXED_FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace"'
CENTRED, RIGHT = 'text-anchor="middle"', 'text-anchor="end"'
