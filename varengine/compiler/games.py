"""Links a compiled game with the runtime."""

from collections.abc import Callable

from varengine.compiler.link import link
from varengine.core.game import CompiledGame
from varengine.core.module import Module
from varengine.runtime.engine import Application, Engine, Shortcuts, services
from varengine.runtime.hooks import Hooks


def link_game(
    game: CompiledGame, application: Callable[[Engine], Application], *, shortcuts: bool = True, checked: bool = False
) -> Module:
    """A module that runs an application on the game's engine."""
    engine = Engine(game, Hooks(), Shortcuts.ALL if shortcuts else Shortcuts.NONE)
    named = {**game.functions, **game.tables, **services(engine)}
    return link(application(engine), named, checked=checked, bitboard_bits=64 if game.world.grid.count <= 64 else 128)
