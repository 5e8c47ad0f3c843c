"""Importing this checks the built-in games, so that every process that is forked afterwards has them."""

from maneuvers import load
from maneuvers.apps.web import work

__all__ = ["work"]

len(load())
