"""Ready-made players for `evaluate`. Each is a function from a position to moves, or None.

None of them keeps a memory, looks at a hidden card, or goes round in circles. Each plays a deal
the same way every time.
"""

from .simple import greedy, hint, random
from .tips_player import Tips, tips

__all__ = ["Tips", "greedy", "hint", "random", "tips"]
