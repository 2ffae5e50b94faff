"""Solving problems, and retracting moves."""
