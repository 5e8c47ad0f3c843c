"""Dice, with no rules around them: a die, a throw of several, what their faces come to, and the chances of that."""
