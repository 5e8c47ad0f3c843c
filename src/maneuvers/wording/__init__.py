"""All that a player reads: formulas, cards, refusals and the story of a play. It guesses no grammar."""
