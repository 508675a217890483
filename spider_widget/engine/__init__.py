"""The rules of Spider: cards, moves, positions, deals, text and history. Standard library only."""
