"""Pictures of pieces. `choices.json` gives kinds and tags a glyph of `outlines.json`, and the degrees to turn it."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from varengine.core.world import Kind

NOTICE = "Piece outlines: Noto Sans Symbols 2, Copyright 2017 Google Inc., SIL Open Font License 1.1"


class Glyph(NamedTuple):
    name: str
    degrees: int

    def paths(self, shade: str) -> list[str]:
        """The silhouette and the outline of its `light` or `dark` form, centred in a square of 1000 units."""
        return list(_data("outlines")[self.name][shade])


@cache
def _data(name: str) -> Any:
    return json.loads(files(__name__).joinpath(f"{name}.json").read_text(encoding="utf-8"))


def choose_glyphs(kinds: Sequence[Kind]) -> dict[str, Glyph]:
    """Return a glyph for each kind name that has one. No two kinds get the same glyph.

    A match by name beats a match by tag, and otherwise the first kind wins.
    """
    choices = _data("choices")
    by_name = dict(choices["kinds"])
    for kind in kinds:  # The presence of some kinds changes which piece another name means.
        by_name |= choices["beside"].get(kind.name, {})
    candidates = [(kind, by_name.get(kind.name)) for kind in kinds]
    for tag, choice in choices["tags"].items():
        candidates += [(kind, choice) for kind in kinds if tag in kind.tags | ({"royal"} if kind.royal else set())]
    chosen: dict[str, Glyph] = {}
    for kind, choice in candidates:
        if choice and kind.name not in chosen:
            name, _, degrees = choice.partition(" ")
            if (glyph := Glyph(name, int(degrees or 0))) not in chosen.values():
                chosen[kind.name] = glyph
    return chosen
