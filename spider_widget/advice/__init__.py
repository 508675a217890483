"""Hints, odds and reports. All are made from `position.masked()`, so none can use a hidden card."""
