"""Turns files and Python values into nodes that remember where they were written."""
