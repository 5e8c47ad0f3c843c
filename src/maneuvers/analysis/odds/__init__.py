"""Exact odds, by running a play once for each distinct result of each roll."""
