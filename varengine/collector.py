"""Loading makes many objects and little garbage, so Python's cycle collector would only slow it down."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

COMMAND_THRESHOLD = 500_000  # new objects between collections; loading a usual game makes fewer


def collect_rarely() -> None:
    """For the rest of the process. At exit nothing is collected, since the system frees it all."""
    gc.set_threshold(COMMAND_THRESHOLD)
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
