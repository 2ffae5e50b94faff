"""A position's hash: two words of 30 bits, in `key`. Slots that repetition does not count are left out.

    self.hash_position()                    once
    low = self.key[0]; high = self.key[1]
    self.play(m); self.rehash(mark)         `key` is now the new position's
    self.undo(mark); self.set_key(low, high)

An `Extension` of a subclass needs `HASH_ARRAYS` and `hash_tables`.
"""

import random
from collections.abc import Collection

from varengine.core.layout import JOURNAL
from varengine.interpreter.evaluate import Cells
from varengine.runtime.machine import inline
from varengine.runtime.session import Session

KEY_BITS = 30
HASH_ARRAYS = {"key": 2}


def hash_tables(size: int, uncounted: Collection[int]) -> dict[str, list[int]]:
    """For positions of `size` slots. They are the same in every run."""
    chance, left_out = random.Random(0), set(uncounted)
    noise = [chance.getrandbits(KEY_BITS) for _ in range(4096)]
    salts = [0 if index // 2 in left_out else chance.randrange(1, 1 << KEY_BITS) for index in range(2 * size)]
    return {"noise": noise, "salts": salts}


class Hashing(Session):
    key: Cells
    noise: Cells
    salts: Cells  # two for each slot, or zeros if it is left out

    @inline
    def scramble(self, word: int) -> int:
        return self.noise[word & 1023] ^ self.noise[1024 + (word >> 10 & 1023)] ^ self.noise[2048 + (word >> 20 & 2047)]

    def toggle(self, slot: int, value: int) -> None:
        """Put a slot's value into the key, or take it out."""
        mixed = self.scramble(value) ^ (value < 0)
        self.key[0] ^= self.scramble(mixed ^ self.salts[2 * slot])
        self.key[1] ^= self.scramble(mixed ^ self.salts[2 * slot + 1])

    @inline
    def set_key(self, low: int, high: int) -> None:
        self.key[0] = low
        self.key[1] = high

    def hash_position(self) -> None:
        self.set_key(0, 0)
        for slot in range(self.size):
            if self.pos[slot] and self.salts[2 * slot]:
                self.toggle(slot, self.pos[slot])

    @inline
    def exchange(self, at: int) -> None:
        """Swap a journal entry's value with the position's: it undoes the write, or redoes it."""
        slot = self.journal[at]
        value = self.journal[at + 1]
        self.journal[at + 1] = self.pos[slot]
        self.pos[slot] = value

    def rehash(self, mark: int) -> None:
        """Bring the key of the position at `mark` up to date. A slot may have been written many times."""
        at = self.reg[JOURNAL]
        while at > mark:
            at -= 2
            slot = self.journal[at]
            if self.salts[2 * slot] and self.pos[slot] != self.journal[at + 1]:
                if self.pos[slot]:
                    self.toggle(slot, self.pos[slot])
                if self.journal[at + 1]:
                    self.toggle(slot, self.journal[at + 1])
            self.exchange(at)
        for again in range(mark, self.reg[JOURNAL], 2):
            self.exchange(again)
