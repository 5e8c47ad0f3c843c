"""Fights that the computer plays to the end, many times."""
