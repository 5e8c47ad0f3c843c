"""One play: settling its arguments, rolling its dice, and stopping to ask."""
