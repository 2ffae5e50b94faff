"""Access to a variant's definition, which the compiled game does not keep. Only explanations and lints may use it."""

from varengine.definition.stack import Definition
from varengine.game.access import loaded_of
from varengine.game.board import Variant
from varengine.game.front_end import lowering_of
from varengine.lowering.context import Context


def context_of(variant: Variant) -> Context:
    """The game's rules as lowering saw them. For a game from the cache, this reads and lowers its files again."""
    return lowering_of(loaded_of(variant))


def definition_of(variant: Variant) -> Definition:
    return context_of(variant).definition
