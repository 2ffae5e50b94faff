"""Where games are played: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import import_module

from varengine.diagnostics import Error
from varengine.game.access import loaded_of
from varengine.game.board import Variant
from varengine.game.engines import Instance
from varengine.playtesting.games import Settings, play_game, playtest_computer
from varengine.search.searcher import Searcher

SaveGame = Callable[[int, list[str]], None]
CONNECT_SECONDS = 10
_lock = threading.Lock()  # so that a worker's threads build the game once


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_locally(variant: Variant, settings: Settings, numbers: Sequence[int], save: SaveGame, threads: int) -> None:
    computer = playtest_computer(variant)

    def play(instance: Instance[Searcher], number: int) -> None:
        if (moves := play_game(computer, instance, settings, number)) is not None:
            save(number, moves)

    computer.pool.in_parallel(play, numbers, threads or cores())


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> Variant:
    variant: Variant = pickle.loads(pickled)
    return variant


def _play_on_worker(pickled: bytes, settings: Settings, number: int) -> tuple[int, list[str] | None]:
    with _lock:
        computer = playtest_computer(variant := _unpickled(pickled))
    with computer.pool.borrow(loaded_of(variant).start.position) as instance:
        return number, play_game(computer, instance, settings, number)


def play_on_cluster(
    variant: Variant, settings: Settings, numbers: Sequence[int], save: SaveGame, scheduler: str
) -> None:
    """The workers need varengine, but not the variant's files."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise Error("a scheduler needs Dask: install the extra, as in `pip install 'varengine[dask]'`") from None
    # A client that fails to connect must be closed too, or it holds up the exit.
    client = distributed.Client.__new__(distributed.Client)
    try:
        client.__init__(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        client.close()
        raise Error(f"cannot reach a Dask scheduler at `{scheduler}`: {error}") from None
    pickled = pickle.dumps(variant)
    with client:
        try:
            futures = [client.submit(_play_on_worker, pickled, settings, number, pure=False) for number in numbers]
            for future in distributed.as_completed(futures, loop=client.loop):
                save(*future.result())
        except Error:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise Error(f"the cluster failed ({cause}); each of its machines needs this version of varengine") from None
