"""What both widgets need to live in a notebook and to talk to a page."""
