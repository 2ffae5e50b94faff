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
    """The glyphs of a game, by kind name. No two kinds look alike: names count before tags, and the first wins."""
    choices = _data("choices")
    by_name = dict(choices["kinds"])
    for kind in kinds:  # Beside some kinds, a name means another piece.
        by_name |= choices["beside"].get(kind.name, {})
    wishes = [(kind, by_name.get(kind.name)) for kind in kinds]
    for tag, wish in choices["tags"].items():
        wishes += [(kind, wish) for kind in kinds if tag in kind.tags | ({"royal"} if kind.royal else set())]
    chosen: dict[str, Glyph] = {}
    for kind, wish in wishes:
        if wish and kind.name not in chosen:
            name, _, degrees = wish.partition(" ")
            if (glyph := Glyph(name, int(degrees or 0))) not in chosen.values():
                chosen[kind.name] = glyph
    return chosen
