"""Help while typing: what belongs at a position of a text, what stands there, and how to mend a mistake."""
