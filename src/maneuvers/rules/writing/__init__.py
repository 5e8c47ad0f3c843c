"""Writes files, so that none is left half written and nothing that a person wrote is lost."""
