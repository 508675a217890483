"""The chance of winning: proved, estimated or counted."""
