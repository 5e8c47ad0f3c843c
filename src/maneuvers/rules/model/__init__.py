"""A game once it is checked: its declarations, its steps and its maneuvers. Nothing here reads a file or plays."""
