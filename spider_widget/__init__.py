"""Spider Solitaire for Jupyter: a table to play on, and an engine to script and search."""

import lazy_loader

__version__ = "0.2.0"

# __init__.pyi lists the names. Each is loaded on first use, so a script does not pay for widgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
