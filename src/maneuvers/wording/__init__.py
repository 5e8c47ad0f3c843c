"""All that a player reads: formulas, cards, refusals and the explanation of a play. It guesses no grammar."""
