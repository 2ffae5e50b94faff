"""The FEN field that carries the keys of earlier positions: its version, a colon, and ten characters for each key."""

import re
from collections.abc import MutableSequence, Sequence
from itertools import takewhile
from string import ascii_lowercase, ascii_uppercase, digits

from varengine.core.limits import MAX_REMEMBERED_POSITIONS
from varengine.core.world import History
from varengine.diagnostics import FenError

PREFIX = "1:"
DIGITS = ascii_uppercase + ascii_lowercase + digits + "-_"
DIGITS_PER_SLOT = 5
_FORM = re.compile(f"{PREFIX}(?:[A-Za-z0-9_-]{{{2 * DIGITS_PER_SLOT}}}){{1,{MAX_REMEMBERED_POSITIONS}}}")


def _write_slot(value: int) -> str:
    return "".join(DIGITS[value >> 6 * power & 63] for power in reversed(range(DIGITS_PER_SLOT)))


def _read_slot(text: str) -> int:
    return sum(DIGITS.index(digit) << 6 * power for power, digit in enumerate(reversed(text)))


def write_history(history: History, position: Sequence[int]) -> str:
    """The whole field, or nothing for an empty history."""
    keys = takewhile(lambda slot: position[slot + 1], history.slots[::2])
    text = "".join(_write_slot(position[slot]) + _write_slot(position[slot + 1]) for slot in keys)
    return f"{history.name}={PREFIX}{text}" if text else ""


def read_history(history: History, text: str, position: MutableSequence[int]) -> None:
    """`text` is what follows the `=`."""
    starts = range(len(PREFIX), len(text), DIGITS_PER_SLOT) if _FORM.fullmatch(text) else ()
    values = [_read_slot(text[start : start + DIGITS_PER_SLOT]) for start in starts]
    if not values or not all(values[1::2]):
        raise FenError(f"the field `{history.name}` is damaged; leave it out to forget the earlier positions")
    clear_history(history, position)
    for slot, value in zip(history.slots, values, strict=False):
        position[slot] = value


def clear_history(history: History, position: MutableSequence[int]) -> None:
    for slot in history.slots:
        position[slot] = 0
