"""The command line, the workbench, the language server, and what they share."""
