"""Writes the engine's lines to the GUI. Any thread may call it."""

import threading
from collections.abc import Callable

from varengine.diagnostics import Error


class Output:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._lock = write, threading.Lock()

    def send(self, text: str) -> None:
        with self._lock:
            self._write(text)

    def send_info(self, text: str) -> None:
        self.send("\n".join(f"info string {line}" for line in text.splitlines()))

    def send_error(self, error: Error) -> None:
        self.send_info(f"error: {error}")
