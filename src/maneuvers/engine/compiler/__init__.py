"""Compiles a maneuver when it is first played: its steps are lowered to operations, which become Python."""
