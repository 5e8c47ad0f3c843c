"""The classes that callers hold. `maneuvers` itself exports them."""
