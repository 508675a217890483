"""Problems and a game that need no class of one's own."""
