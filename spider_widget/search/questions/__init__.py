"""Questions to set: trees made from a seed, and worksheets with their keys."""
