"""The shape of each record in a rulebook. These models also generate the JSON Schemas."""
