"""Runs a student's code, for `check` and for `traced`: one supervisor and one watcher."""
