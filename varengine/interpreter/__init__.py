"""Runs a compiled game in plain Python. It needs no wasmtime, and defines what the core means."""
