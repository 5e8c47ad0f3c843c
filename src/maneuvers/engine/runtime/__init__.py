"""What a compiled maneuver runs on: a world, a stack of frames, and a log of what happened.

Plays and exact odds share this one machine. It holds no words, only what words can later be made from.
"""
