"""The explorer, in which a tree is walked or played back."""
