"""The scripts behind docs/performance.md."""
