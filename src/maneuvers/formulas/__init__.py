"""The formula language: text is parsed, type-checked, simplified and written as Python."""
