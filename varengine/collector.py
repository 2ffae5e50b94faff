"""Loading makes many objects and little garbage, so Python's cycle collector would only slow it down."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

FIRST_THRESHOLD = 500_000  # new objects before a command's first collection; loading a usual game makes fewer


def postpone_first_collection() -> None:
    """A short command then never collects, not even at exit. A long one goes on at the usual pace after its first."""
    usual = gc.get_threshold()

    def restore(phase: str, info: dict[str, int]) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(restore)

    gc.set_threshold(FIRST_THRESHOLD)
    gc.callbacks.append(restore)
    atexit.register(gc.freeze)


@contextmanager
def collection_paused() -> Iterator[None]:
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
