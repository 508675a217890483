"""The maps of problems whose states have places. `draw.trees` paints them, in a tree's styles.

1. `map`: a `GraphMap` or a `GridMap` is plain data.
2. `places`: each node of a graph gets a point, from its given place or from its edges.
3. `layout`: a `MapLayout` gives each place a box, and each edge one of the `routes`.
"""
