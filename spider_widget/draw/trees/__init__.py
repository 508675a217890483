"""Pictures of trees, and the layout that the explorer shares."""
