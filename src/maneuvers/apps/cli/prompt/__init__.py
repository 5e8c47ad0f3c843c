"""The prompt of `maneuvers play`."""
