"""Explanations for people: why a move is illegal, a game's rules in words, and diagrams of its pieces."""
