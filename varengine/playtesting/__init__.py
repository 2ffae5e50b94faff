"""Self-play, and what it says about a game."""
