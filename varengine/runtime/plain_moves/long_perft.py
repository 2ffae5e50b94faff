"""The application for long perfts. Its code takes a moment to compile, so ordinary play does without it."""

from varengine.runtime.engine import Application, Engine
from varengine.runtime.perft import LeafCounter
from varengine.runtime.plain_moves.finder import unordered_moves


class LongPerft(Application):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.leaves = LeafCounter(engine, unordered_moves(engine), inlines_play=True)
