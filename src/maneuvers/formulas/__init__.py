"""The formula language: text is parsed, type-checked, simplified and compiled to closures."""
