"""The record of a search, and the sentences and trees that tell it step by step."""
