"""Puts records and results into words, tables and pages. Nothing here prints."""
