"""Solves problems and retracts moves. `solving.py` drives the solver, and is the place to start reading.

The components are in the subset of Python that `runtime/subset.py` describes, so they run compiled.
"""
