"""Compares maneuvers by their exact odds, over a range of fighters, to find those that outclass or repeat others."""
