"""Pictures of problems whose states have places. They are made in the stages of a tree's.

1. `map`: a `GraphMap` or a `GridMap` is plain data.
2. `layout`: a `MapLayout` gives each place a box, and each edge a line.
3. `painting`: a `MapPainting` is the paths and texts of a layout, with what each place shows.
"""
