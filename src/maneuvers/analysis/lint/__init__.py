"""Warns of rules that load, but will not play as they read. It runs only on a game that has no errors."""
