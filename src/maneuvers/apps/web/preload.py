"""Importing this checks the built-in games, so that every process that is forked afterwards has them."""

import gc

from maneuvers import load
from maneuvers.apps.web import work

__all__ = ["work"]

# As in the command itself, looking for garbage often would only cost time, and among the games there is none.
gc.set_threshold(200_000, 2, 2)
len(load())
gc.freeze()
