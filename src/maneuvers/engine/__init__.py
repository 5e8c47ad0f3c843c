"""Compiles a maneuver to a program, and runs it. Plays and exact odds share this one machine."""
