"""Finds and reads files: those that ship, the user's own, and the cache."""
