"""What generated code runs on: a world, a stack of frames, and a log of what happened.

Plays, odds and simulations all share it. It holds no words, only what words can later be made from.
"""
