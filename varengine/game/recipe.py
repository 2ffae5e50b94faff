"""What to load."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from varengine.storage import lookup

ENGINES = ("native", "interpreter")


class Recipe(NamedTuple):
    """With the files that it names, all that it takes to build a variant."""

    source: str  # a name or a path; with `text`, only a label
    rules: tuple[str, ...] = ()
    pieces: tuple[tuple[str, str], ...] = ()  # a letter and a name or a path
    engine: str = "native"
    text: str | None = None
    shortcuts: bool = True  # the tests turn them off, to compare


def name_of(source: str | os.PathLike[str]) -> str:
    """A `Path` is always a file, even if a shipped one has its name."""
    return source if isinstance(source, str) else lookup.as_path(Path(source))


def names_of(rules: Iterable[str | os.PathLike[str]] | str) -> tuple[str, ...]:
    return (rules,) if isinstance(rules, str) else tuple(map(name_of, rules))
