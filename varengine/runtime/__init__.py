"""The game-independent half of an engine: making moves, legality, check and turns.

It is written once, in the subset of Python that `subset.py` describes. The interpreter runs it as it is, and the
compiler translates it. `engine.py` puts the parts together, and is the place to start reading.
"""
