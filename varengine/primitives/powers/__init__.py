"""What a piece can do beyond its own moves."""
