"""Compares what bitboards find in a position with the legal moves of a build that has no shortcuts."""

from functools import lru_cache

from varengine.compiler.games import link_game
from varengine.core.layout import CHOICE_COUNT, FLAGS, SLOT_BYTES, VICTIM_COUNT
from varengine.game.access import game_of, loaded_of, position_of
from varengine.game.engines import EnginePool, native_backend
from varengine.runtime.plain_moves.long_perft import LongPerft
from varengine.runtime.subset import entry

MANY_MOVES = 80  # with more, the replies are not counted


class Listing(LongPerft):
    @entry
    def list_unordered(self, only_captures: int) -> int:
        self.engine.reset()
        first = self.engine.moves.stride
        if only_captures:
            top = self.leaves.unordered.captures_and_choices(first)
        else:
            top = self.leaves.unordered.legal_moves(first)
        for move in range(first, top, self.engine.moves.stride):
            self.engine.moves.clear_leftovers(move)
        return top


@lru_cache(maxsize=2)
def _pool(variant):
    """The module is checked, so that a bad index or an overflow aborts it."""
    game = game_of(variant)
    return EnginePool(game, native_backend(link_game(game, Listing, checked=True)))


def _sorted_records(variant, data):
    size = SLOT_BYTES * game_of(variant).world.stride
    return sorted(data[start : start + size] for start in range(0, len(data), size))


def _records(variant, instance, only_captures):
    first, top = game_of(variant).world.stride, instance.application.list_unordered(only_captures)
    return _sorted_records(variant, instance.records[SLOT_BYTES * first : SLOT_BYTES * top].tobytes())


def _takes_or_chooses(record):
    return memoryview(record).cast("i")[FLAGS] & (VICTIM_COUNT | CHOICE_COUNT)


def plain_kinds(variant):
    """The names of the kinds on the board that have plain moves."""
    game = game_of(variant)
    walks = game.bitboards.plain_moves.walks if game.bitboards else ()
    return {game.world.kinds[walk.move.kind].name for walk in walks if walk.move.on_board}


def assert_finds_the_same(variant, board, depth=2):
    """`board` is of another build of the variant's file, and has the expected answers."""
    # The board's own list may be from before its useless castling rights were cleared, and a record has those bits.
    expected = _sorted_records(variant, loaded_of(board.variant).driver.records(position_of(board)))
    assert len(expected) == len(board.legal_moves), board
    with _pool(variant).borrow(position_of(board)) as instance:
        leaves = instance.application.leaves
        assert _records(variant, instance, 0) == expected, board
        some = _records(variant, instance, 1)
        assert set(filter(_takes_or_chooses, expected)) <= set(some) <= set(expected), board
        assert len(some) == len(set(some)), board
        assert leaves.unordered.has_other_moves == (len(some) < len(expected)), board
        assert leaves.perft(1, 0) == len(expected), board
        if depth > 1 and len(expected) <= MANY_MOVES:
            assert leaves.perft(depth, 0) == leaves.perft(depth, 1) == board.perft(depth), board
