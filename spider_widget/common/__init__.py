"""What any program needs, and knows nothing of Spider: errors, wording, files and long work."""
