"""Checks records against their game, and resolves inheritance. The result is a `Game`."""
