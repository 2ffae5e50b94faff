"""Moves positions in and out of an engine, for plain play. A position here is the bytes of its slots."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from varengine.core.game import CompiledGame
from varengine.core.layout import SLOT_BYTES
from varengine.core.limits import Aborted
from varengine.game.engines import EnginePool, Instance, backend, native_backend
from varengine.game.move import Move, by_uci
from varengine.game.recipe import Recipe

if TYPE_CHECKING:
    from varengine.runtime.session import Session

MAX_INTERNED_BYTES = 20_000_000


class PositionWithMoves(NamedTuple):
    """A normalized position, with what the side to move can do."""

    position: bytes
    moves: dict[str, Move]  # by `uci()`
    check: bool


class GameEnd(NamedTuple):
    ending: int  # one more than an index into `CompiledGame.endings`, or 0 if none applies
    winners: int  # one bit for each


class _InternedMoves(dict[tuple[bytes], Move]):
    """Each record is decoded once. A key is a tuple because that is what `struct.iter_unpack` gives."""

    def __init__(self, game: CompiledGame) -> None:
        self.game = game

    def __missing__(self, key: tuple[bytes]) -> Move:
        if len(self) * len(key[0]) > MAX_INTERNED_BYTES:
            self.clear()
        move = self[key] = Move(self.game, key[0])
        return move


def _session_pool(game: CompiledGame, recipe: Recipe) -> EnginePool[Session]:
    if game.module:
        return EnginePool(game, native_backend(game.module))
    from varengine.runtime.session import Session  # a linked game runs without the runtime's source

    return EnginePool(game, backend(game, recipe, Session))


class Driver:
    def __init__(self, game: CompiledGame, recipe: Recipe) -> None:
        self.game, self.pool = game, _session_pool(game, recipe)
        self._record_bytes = SLOT_BYTES * game.world.stride
        self._split_records = struct.Struct(f"{self._record_bytes}s").iter_unpack
        self._intern = _InternedMoves(game).__getitem__

    def turn(self, position: bytes, move: Move | None = None) -> PositionWithMoves:
        """The turn in a position, or the one after a move. This is the hot path of play, so it spares `borrow`."""
        instance, size = self.pool.take(), self._record_bytes
        try:
            session = instance.application
            instance.position[:] = position
            if move:
                instance.records[:size] = move._fields.record
                top = session.play_move()
            else:
                top = session.list_moves()
            moves = list(map(self._intern, self._split_records(instance.records[size : SLOT_BYTES * top])))
            return PositionWithMoves(bytes(instance.position), by_uci(self.game, moves), bool(session.in_check))
        except Aborted as aborted:
            raise self.pool.limit_error(instance, aborted) from None
        finally:
            self.pool.give_back(instance)

    def settled(self, position: bytes) -> bytes:
        with self.pool.borrow(position) as instance:
            instance.application.settle_position()
            return bytes(instance.position)

    def is_waiting_side_exposed(self, position: bytes) -> bool:
        with self.pool.borrow(position) as instance:
            return bool(instance.application.is_waiting_side_exposed())

    def ending(self, turn: PositionWithMoves, repetitions: int = 1, perpetual_sides: int = 0) -> GameEnd:
        with self.pool.borrow(turn.position) as instance:
            inputs = instance.application.engine.endings
            inputs.stuck = not turn.moves
            inputs.repetitions.count = repetitions
            inputs.repetitions.perpetual_sides = perpetual_sides
            return GameEnd(instance.application.find_ending(), inputs.winners)

    def perft(self, positions: Sequence[bytes], depth: int, threads: int = 1) -> list[int]:
        return self.pool.in_parallel(lambda instance, position: perft_in(instance, position, depth), positions, threads)


def perft_in(instance: Instance[Session], position: bytes, depth: int) -> int:
    instance.position[:] = position
    return instance.application.perft(depth)
