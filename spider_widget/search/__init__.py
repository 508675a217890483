"""Textbook search, on Spider or any problem or game: it counts, traces and draws itself.

>>> from spider_widget import search
>>> search.astar(search.Problem(search.puzzles["false-friend"]))
<A*: won in 8 moves; 14 expanded, 31 generated>
"""

import lazy_loader

# __init__.pyi lists the names. Each is loaded on first use, so a search does not load the course.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
