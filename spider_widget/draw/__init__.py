"""Static SVG pictures of positions and trees, and the card art that the table shares."""
