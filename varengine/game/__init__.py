"""`Variant`, `Board` and `Move`, and how a game is loaded and played. Other packages go through `access.py`."""
