"""The ways in which a move takes pieces."""
