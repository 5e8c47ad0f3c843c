"""Dice, with no rules around them: a die, a throw of several, and what their faces come to.

A throw only collects faces. A fold, `Sums` or `Sorted`, says what they come to, both for one throw and as chances.
"""
