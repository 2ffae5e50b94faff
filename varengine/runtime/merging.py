"""Moves with the same origin, target and outcome are one move."""

from varengine.core.layout import (
    CHAINED,
    CHOICE_COUNT,
    CHOICE_SHIFT,
    CHOICES,
    DISTINCT_PATH,
    FLAGS,
    FROM,
    JOURNAL,
    MAY_REPEAT,
    MERGING,
    MOVE_TYPE,
    PAIRED,
    STEP,
    STOP_COUNT,
    TO,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.runtime.machine import BUCKETS
from varengine.runtime.threats import Threats


class Merging(Threats):
    def same_fields(self, a: int, b: int, start: int, count: int) -> int:
        for field in range(start, start + count):
            if self.moves[a + field] != self.moves[b + field]:
                return 0
        return 1

    def same_path(self, a: int, b: int) -> int:
        if self.moves[a + FLAGS] & self.moves[b + FLAGS] & CHAINED:
            return self.same_fields(a, b, STOP_COUNT, 1) and self.same_fields(
                a, b, self.stops_at, self.moves[a + STOP_COUNT]
            )
        return not (self.moves[a + FLAGS] | self.moves[b + FLAGS]) & CHAINED and self.same_fields(a, b, STEP, 1)

    def same_move(self, a: int, b: int, us: int) -> int:
        flags = self.moves[a + FLAGS]
        if (
            (flags ^ self.moves[b + FLAGS]) & (VICTIM_COUNT | CHOICE_COUNT | PAIRED)
            or not self.same_fields(a, b, FROM, 3)
            or not self.same_fields(a, b, VICTIMS, 2 * (flags & VICTIM_COUNT))
            or not self.same_fields(a, b, CHOICES, (flags & CHOICE_COUNT) >> CHOICE_SHIFT)
            or (self.traits[self.moves[a + MOVE_TYPE]] & DISTINCT_PATH and not self.same_path(a, b))
        ):
            return 0
        mark = self.reg[JOURNAL]
        self.make(a, us)
        for slot in range(self.size):
            self.snapshot[slot] = self.pos[slot]
        self.undo(mark)
        self.make(b, us)
        differences = 0
        for slot in range(self.size):
            differences |= self.snapshot[slot] != self.pos[slot]
        self.undo(mark)
        return not differences

    def legs(self, m: int) -> int:
        return self.moves[m + STOP_COUNT] if self.moves[m + FLAGS] & CHAINED else 1

    def merge(self, first: int, top: int, us: int) -> int:
        """Of moves that repeat each other, keep the one with the fewest legs. `notes` chains them by bucket."""
        stamp = self.reg[MERGING] + 1 & 0x3FFFFFFF
        self.reg[MERGING] = stamp
        for m in range(first, top, self.stride):
            if self.traits[self.moves[m + MOVE_TYPE]] & MAY_REPEAT:
                bucket = self.moves[m + FROM] * 67 + self.moves[m + TO] & BUCKETS - 1
                for at in range(m + VICTIMS, self.victims_end(m), 2):
                    bucket = bucket * 33 + self.moves[at] & BUCKETS - 1
                latest = self.buckets[2 * bucket + 1] if self.buckets[2 * bucket] == stamp else 0
                other = latest
                while other and not self.same_move(other, m, us):
                    other = self.notes[other // self.stride]
                if other:
                    if self.legs(m) < self.legs(other):
                        self.copy_move(m, other)
                    self.drop(m)
                else:
                    self.notes[m // self.stride] = latest
                    self.buckets[2 * bucket] = stamp
                    self.buckets[2 * bucket + 1] = m
        return self.sweep(first, top)
