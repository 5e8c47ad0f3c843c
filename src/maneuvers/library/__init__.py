"""The games that are loaded, with their samples and examples."""
