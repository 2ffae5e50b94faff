"""The ways in which a piece gets to a cell."""
