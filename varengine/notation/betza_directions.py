"""What Betza's direction letters select from the reflections of a jump."""

import re
from typing import TypeAlias

from varengine.notation.betza_errors import BetzaError

Vector: TypeAlias = tuple[int, int]

DIRECTIONS = "fblrvsh"

_HEADINGS: dict[str, tuple[Vector, ...]] = {
    "f": ((0, 1),),
    "b": ((0, -1),),
    "l": ((-1, 0),),
    "r": ((1, 0),),
    "v": ((0, 1), (0, -1)),
    "s": ((-1, 0), (1, 0)),
}
# On an orthogonal atom each letter stands alone. On the others, two letters may name a direction together.
_SINGLES = re.compile("[fblr]h|[fblrvsh]")
_PAIRS = re.compile("[fb][lrsh]|[lr][fbvh]|h[lr]|s[fb]|v[lr]|ff|bb|ll|rr|[fblrvsh]")


def select(jump: Vector, modifiers: str, start: int) -> set[Vector]:
    """Return the reflections of `jump` that `modifiers` name, or all of them if they name none.

    `start` is the offset of `modifiers` in the Betza text, for errors.
    """
    a, b = jump
    vectors = {(sx * x, sy * y) for x, y in ((a, b), (b, a)) for sx in (1, -1) for sy in (1, -1)}
    chosen: set[Vector] = set()
    for found in (_PAIRS if a else _SINGLES).finditer(modifiers):
        word, place = found[0], (start + found.start(), start + found.end())
        if word == "h" or (word[0] == "h" and a == b):
            hint = "write `fhN` for the forward half; `hr` and `hl` need an oblique atom such as `N`"
            raise BetzaError(f"`{word}` names no direction of this atom", *place, hint)
        if len(word) == 2 and word[0] in "sv":
            raise BetzaError(f"`{word}` names no direction of this atom", *place, f"did you mean `{word[::-1]}`?")
        chosen |= {vector for vector in vectors if _selects(word, vector)}
    return chosen or vectors


def _selects(word: str, vector: Vector) -> bool:
    """Whether a direction word, such as `f`, `fl` or `hr`, selects a vector.

    The first letter picks a half of the board, and the last picks the jumps whose longer part goes its way. `hr` and
    `hl` pick the two chiral halves.
    """
    x, y = vector
    if word[0] == "h":
        leans_right = (x * y > 0) == (abs(y) > abs(x))
        return leans_right == (word[1] == "r")
    if _progress(word[0], vector) <= 0:
        return False
    return word[-1] == "h" or _progress(word[-1], vector) == max(abs(x), abs(y))


def _progress(letter: str, vector: Vector) -> int:
    """Return how far a vector goes in a letter's direction."""
    return max(x * vector[0] + y * vector[1] for x, y in _HEADINGS[letter])
