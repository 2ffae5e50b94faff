"""Lowers a definition to core code."""
