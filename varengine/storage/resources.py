"""Finds the data that ships with the package."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


@cache
def data_folder(name: str) -> Path:
    """Return `variants` or `grammar`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name
