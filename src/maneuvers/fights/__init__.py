"""Whole fights: whose turn it is, the board, and fighters who choose for themselves."""
