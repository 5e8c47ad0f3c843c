"""Scenes: combatants and their situation at one moment."""
