"""`python -m spider_widget.launcher` is the `spider-widget` command."""

from . import main

if __name__ == "__main__":
    main()
