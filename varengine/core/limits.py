"""The limits of play, and the codes by which an engine reports that it has run into one."""

from typing import Final

from varengine.core.layout import MAX_CHOICES, SITE_BITS, VICTIM_COUNT

MEGABYTE: Final = 1 << 20

MAX_MOVES: Final = 50_000
MAX_LEGS: Final = 64
MAX_LOOKAHEAD_DEPTH: Final = 24
MAX_SETTLE_ROUNDS: Final = 1000
MAX_DEPTH: Final = 64
MAX_WORK: Final = 10_000_000_000  # in one position; a unit is about one machine instruction
MAX_EXPLAINING_WORK: Final = 100_000_000  # in all the positions that one explanation makes up
WORK_SLICE: Final = 1_000_000
MAX_IN_HAND: Final = 999
MAX_REMEMBERED_POSITIONS: Final = 1000
MAX_PASSERS: Final = 8  # of one side that are open to en passant, after a turn of several moves
MAX_INTERVAL: Final = 1024
MAX_INTEGER: Final = (1 << 31) - 1  # of either sign
MAX_DIRECTION_PART: Final = 63
MAX_CHOSEN_NUMBER: Final = MAX_INTEGER >> SITE_BITS
JOURNAL_SIZE: Final = 1 << 20
STACK_SIZE: Final = 1 << 16

TOO_MANY_MOVES: Final = 1
TOO_MANY_LEGS: Final = 2
TOO_MANY_CHOICES: Final = 3
TOO_MANY_CHANGES: Final = 4
TOO_MANY_VICTIMS: Final = 5
LOOKAHEAD_TOO_DEEP: Final = 6
NEVER_SETTLES: Final = 7
TOO_MANY_NUMBERS: Final = 8
TOO_MUCH_WORK: Final = 9
OVER_ALLOWANCE: Final = 10
NUMBER_TOO_LARGE: Final = 11
DIRECTION_TOO_LONG: Final = 12
DIVISION_BY_ZERO: Final = 13
CHOSEN_NUMBER_TOO_LARGE: Final = 14
LIMIT_MESSAGES: Final = {
    TOO_MANY_MOVES: f"a position has more moves than fit (the limit is {MAX_MOVES:,})",
    TOO_MANY_LEGS: f"a move has more than {MAX_LEGS} legs",
    TOO_MANY_CHOICES: f"a move needs more than {MAX_CHOICES} choices",
    TOO_MANY_CHANGES: "the effects of a move change too much",
    TOO_MANY_VICTIMS: f"a move has more than {VICTIM_COUNT} victims",
    LOOKAHEAD_TOO_DEEP: f"a question about replies goes more than {MAX_LOOKAHEAD_DEPTH} moves deep",
    NEVER_SETTLES: f"the position has not settled after {MAX_SETTLE_ROUNDS} rounds",
    TOO_MANY_NUMBERS: f"a loop runs over more than {MAX_INTERVAL:,} numbers",
    TOO_MUCH_WORK: f"one position takes more than {MAX_WORK:,} units of work",
    # Ordinary play tries again with no allowance, so only an explanation ends in this one.
    OVER_ALLOWANCE: "the positions that would explain this take too much work",
    NUMBER_TOO_LARGE: f"a number overflows: it is above {MAX_INTEGER:,} or below its negative",
    DIRECTION_TOO_LONG: f"a direction overflows: it goes more than {MAX_DIRECTION_PART} cells along one axis",
    DIVISION_BY_ZERO: "a number is divided by zero",
    CHOSEN_NUMBER_TOO_LARGE: f"a number to `choose` is above {MAX_CHOSEN_NUMBER:,} or below its negative",
}


class Aborted(Exception):
    """An engine call ran into a limit. The engine's `limits` say which, and because of which rule."""
