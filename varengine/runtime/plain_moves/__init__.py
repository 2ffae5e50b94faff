"""Counts and lists plain moves with bitboards, for perft and the search. Start at `finder.py`."""
