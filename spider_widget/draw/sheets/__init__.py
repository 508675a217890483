"""Questions to print, in black and white. All sizes are in points.

A `Figure` is one of the `trees` or `maps`. The `page` puts a `Form` round it, of `boxes` and text,
and `printing` turns the SVG of a page into PNG and PDF.
"""
