"""Pictures of trees. A picture is made in these stages, and the explorer shares the first three.

1. `tree`: a `Tree` is plain data.
2. `excerpt`: an `Excerpt` chooses the nodes to show, and has the `contents` of each.
3. `layout`: a `Layout` gives each node one of the `shapes`, and a place: `tidy`, or in `lanes`.
4. `painting`: a `Painting` is the paths and texts of a layout at one step, in their `styles`.
5. `page`: a `Page` puts a heading, a `panel`, a `listing` and a legend round a painting.

A search with a map also has a `map_view`: `on_map` says which node each place shows, and
`map_painting` paints that. `fitting` chooses the layouts and their scales for a page.

`pictures` has the functions that go through all five.
"""
