"""From a name, a path or a text to a `Variant`."""

import os
from collections.abc import Iterable, Mapping

from varengine.game.board import Variant, variant_of
from varengine.game.building import build
from varengine.game.recipe import Recipe, name_of, names_of
from varengine.storage.files import FileReader


def load_recipe(recipe: Recipe, reader: FileReader | None = None) -> Variant:
    return variant_of(build(recipe, reader or FileReader()))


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
    return load_recipe(Recipe(name_of(variant), names_of(rules), tuple((pieces or {}).items()), engine))


def loads(
    text: str,
    *,
    rules: Iterable[str | os.PathLike[str]] = (),
    pieces: Mapping[str, str] | None = None,
    engine: str = "native",
) -> Variant:
    """Like `load`, from the text of a file."""
    return load_recipe(Recipe("<text>", names_of(rules), tuple((pieces or {}).items()), engine, text))
