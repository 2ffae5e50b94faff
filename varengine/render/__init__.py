"""Positions as text and as SVG. It knows no rules."""
