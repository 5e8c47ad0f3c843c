"""The language server: the assistant, for any editor."""
