"""Text to patterns and back: moves, FEN and Betza. It knows no rules."""
