"""Questions about the rules: odds, simulated fights, balance and lint."""
