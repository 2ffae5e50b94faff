"""The computer player. `computer.py` drives it, and is the place to start reading.

The components are in the subset of Python that `runtime/subset.py` describes, so they run compiled.
"""
