"""The hash key that searches keep up to date."""

import pytest
from support import ENGINES, random_game

import varengine
from varengine.game.access import fields_of, loaded_of, position_of
from varengine.game.engines import EnginePool, backend
from varengine.runtime.engine import Application
from varengine.runtime.hashing import Hasher
from varengine.runtime.subset import Int64, entry


class Keys(Application):
    def __init__(self, engine):
        super().__init__(engine)
        self.hasher = Hasher(engine.position, engine.game.world.uncounted)

    @entry
    def from_scratch(self) -> Int64:
        self.hasher.hash_position()
        return self.hasher.key

    @entry
    def play_and_update(self) -> Int64:
        self.engine.reset()
        self.hasher.hash_position()
        self.engine.turns.play(0)
        self.hasher.update(0)
        return self.hasher.key

    @entry
    def undo(self) -> None:
        self.engine.position.undo(0)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_updated_key_is_the_whole_key_and_tells_positions_apart(engine):
    variant = varengine.load("crazyhouse", engine=engine)
    loaded, keys = loaded_of(variant), {}
    pool = EnginePool(loaded.game, backend(loaded.game, loaded.recipe, Keys))
    for board in random_game(variant.board(), 1, 25):
        for move in list(board.legal_moves)[::4]:
            with pool.borrow(position_of(board)) as instance:
                record = fields_of(move).record
                instance.records[: len(record)] = record
                key = instance.application.play_and_update()
                assert instance.application.from_scratch() == key
                keys.setdefault(loaded.repetition_key(bytes(instance.position)), set()).add(key)
                instance.application.undo()
                assert bytes(instance.position) == position_of(board)
    assert len(set.union(*keys.values())) == len(keys) == sum(map(len, keys.values())) > 100
