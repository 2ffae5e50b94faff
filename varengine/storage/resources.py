"""Finds the data that ships with the package."""

from pathlib import Path


def data_folder(name: str) -> Path:
    """Return `variants` or `grammar`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
