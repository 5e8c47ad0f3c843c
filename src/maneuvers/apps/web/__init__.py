"""The workbench: the catalog, the assistant and fights, in a browser."""
