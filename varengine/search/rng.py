"""Random numbers that are the same on both engines."""

from varengine.runtime.hashing import Hasher
from varengine.runtime.subset import Component, register


class RandomNumbers(Component):
    state = register()  # it must not be 0

    def __init__(self, hasher: Hasher) -> None:
        self.hasher = hasher

    def seed(self, seed: int) -> None:
        """For a seed from 0 to 2 ** 30 - 1."""
        self.state = (self.hasher.scramble(seed) << 1) | 1

    def below(self, count: int) -> int:
        """By a xorshift generator of 31 bits."""
        state = self.state
        state ^= (state & 0xFFFFF) << 11
        state ^= state >> 13
        state ^= (state & 0x7FF) << 20
        self.state = state
        return self.hasher.scramble(state) % count
