"""Plays the rules: scenes, the compiler, the runtime, a single play, and the turns of a fight."""
