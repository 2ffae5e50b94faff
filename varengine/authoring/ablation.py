"""A game without one of its rules, to see whether that rule makes a difference."""

from varengine.game.access import loaded_of
from varengine.game.board import Variant
from varengine.game.front_end import compile_without_rule


def without_rule(variant: Variant, name: str) -> Variant:
    """`name` is that of an entry of `rules`. Raises `VariantError` if the rest cannot stand without it."""
    return Variant(compile_without_rule(loaded_of(variant), name))
