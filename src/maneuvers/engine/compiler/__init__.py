"""Compiles a maneuver, when it is first played, to the one program that every play and every odds question runs."""
