"""Textbook search, on Spider or any problem or game: it counts, traces and draws itself.

>>> from spider_widget.search import puzzles
>>> result = astar(Problem(puzzles["trap"]))
>>> result.stopped, len(result.moves) == state_graph(puzzles["trap"]).distance(puzzles["trap"])
(<Stop.WON: 'won'>, True)
"""

import lazy_loader

# __init__.pyi lists the names. Each is loaded on first use, so a search does not load the course.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
