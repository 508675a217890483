"""The widgets: the only code that imports anywidget or traitlets."""
