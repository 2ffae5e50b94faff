"""From a name, a path or a text to a `Variant`."""

import os
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from varengine.collector import collection_paused
from varengine.definition.stack import Definition, Library, argument, define
from varengine.diagnostics import EngineError, Report, did_you_mean
from varengine.game.variant import ENGINES, Variant
from varengine.lowering.program import lower_game
from varengine.storage import lookup
from varengine.syntax.reader import read_text

KEPT_VARIANTS = 16
_kept: OrderedDict[object, Variant] = OrderedDict()
_lock = threading.Lock()


@dataclass(frozen=True)
class Recipe:
    """All that it takes to build a variant. `library` keeps each file as it was first read."""

    source: str  # a name or a path; with `text`, only a label
    rules: tuple[str, ...] = ()
    pieces: tuple[tuple[str, str], ...] = ()
    engine: str = "native"
    text: str | None = None
    shortcuts: bool = True
    library: Library = field(default_factory=Library)

    @property
    def identity(self) -> object:
        """What makes two variants the same game."""
        return self.text, self.rules, self.pieces, tuple(root.span.source for _, root in self.library.opened.values())

    def define(self, report: Report) -> Definition:
        with report.catching():
            if self.text is None:
                path, root = self.library.open(lookup.GAMES, argument(self.source), None)
                return define(root, path, self.rules, dict(self.pieces), self.library, report)
            return define(read_text(self.text, self.source), None, self.rules, dict(self.pieces), self.library, report)
        report.raise_errors()
        raise AssertionError("a fault was raised but not reported")

    def build(self) -> Variant:
        if self.engine not in ENGINES:
            raise EngineError(f"no engine is named `{self.engine}`; {did_you_mean(self.engine, ENGINES)}")
        report = Report(gives_up=True)
        definition = self.define(report)
        key = (self.identity, self.source, self.engine, self.shortcuts)
        with _lock:
            variant = _kept.pop(key, None)
        with collection_paused():
            variant = variant or Variant(self, lower_game(definition, report))
        with _lock:
            _kept[key] = variant
            if len(_kept) > KEPT_VARIANTS:
                _kept.popitem(last=False)
        return variant


def names_of(rules: Iterable[str | os.PathLike[str]] | str) -> tuple[str, ...]:
    return (rules,) if isinstance(rules, str) else tuple(map(name_of, rules))


def name_of(source: str | os.PathLike[str]) -> str:
    """A `Path` is always a file, even if a shipped one has its name."""
    return source if isinstance(source, str) else lookup.as_path(Path(source))


def load(
    variant: str | os.PathLike[str],
    *,
    rules: Iterable[str | os.PathLike[str]] = (),
    pieces: Mapping[str, str] | None = None,
    engine: str = "native",
) -> Variant:
    """Load a shipped game by name, or a file by path.

    `rules` are stacked on it, by name or path, and `pieces` adds library pieces by letter. `engine` is `native` or
    `interpreter`. Raises `VariantError` with every fault that it finds.
    """
    return Recipe(name_of(variant), names_of(rules), tuple((pieces or {}).items()), engine).build()


def loads(
    text: str,
    *,
    rules: Iterable[str | os.PathLike[str]] = (),
    pieces: Mapping[str, str] | None = None,
    engine: str = "native",
) -> Variant:
    """Like `load`, from the text of a file."""
    return Recipe("<text>", names_of(rules), tuple((pieces or {}).items()), engine, text).build()
