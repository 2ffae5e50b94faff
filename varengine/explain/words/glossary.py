"""The terms that generated sentences name in quotes, and that are explained once: maps of kinds, and home cells."""

from collections.abc import Iterator
from contextlib import suppress

from varengine.diagnostics import Span
from varengine.explain.phrases import quoted
from varengine.explain.words.clauses import NoWords
from varengine.explain.words.kind_maps import table_in_words, table_of
from varengine.explain.words.narrator import Narrator
from varengine.explain.words.nouns import HOME_CELL
from varengine.lowering.context import Context

_HOME_SENTENCES = [
    f"the {quoted(HOME_CELL)} of a piece is the nearest cell where its side has a piece of its kind in the set-up",
    "if there are just two such cells, one with the colour of the piece's own cell comes first",
    "if there is none, it is the cell of the piece's file on its side's last rank",
]


def terms_named(context: Context, text: str) -> Iterator[tuple[str, list[str], Span | None]]:
    """The name, the sentences and the place of each term that a text names."""
    reader = Narrator(context).reader()
    for name, kind_maps in reader.kind_maps().items():
        if f" {quoted(name)}" in text and len(kind_maps) == 1:
            with suppress(NoWords):
                yield name, table_in_words(name, table_of(reader, kind_maps[0])), kind_maps[0].span
    if f"the {quoted(HOME_CELL)} of" in text and "home_cell" not in reader.kind_maps():
        yield HOME_CELL, _HOME_SENTENCES, None
