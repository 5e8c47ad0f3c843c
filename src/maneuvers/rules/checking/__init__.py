"""Turns records into a game: declares its names, checks every formula, and works out inheritance."""
