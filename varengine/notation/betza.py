"""Reads Betza's notation into plain data.

>>> parse_betza("fmW")[0].legs
(BetzaLeg(vectors=((0, 1),), range=1, may_stop=True),)
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from varengine.notation.betza_directions import DIRECTIONS, Vector, select
from varengine.notation.betza_errors import BetzaError, error_at, explain, unsupported
from varengine.syntax.grammars import parser

__all__ = ["BetzaError", "BetzaLeg", "BetzaMove", "parse_betza"]

MAX_BETZA_LENGTH = 1000
MAX_RANGE = 999
MAX_LEGS = 8

_ATOMS: dict[str, tuple[Vector, ...]] = {
    "W": ((0, 1),),
    "F": ((1, 1),),
    "D": ((0, 2),),
    "N": ((1, 2),),
    "A": ((2, 2),),
    "H": ((0, 3),),
    "C": ((1, 3),),
    "L": ((1, 3),),
    "Z": ((2, 3),),
    "J": ((2, 3),),
    "G": ((3, 3),),
    "K": ((0, 1), (1, 1)),
    "Q": ((0, 1), (1, 1)),
    "R": ((0, 1),),
    "B": ((1, 1),),
}
_RIDERS = "QRB"
_MODES = "mcinpg"


@dataclass(frozen=True, slots=True)
class BetzaLeg:
    """Up to `range` jumps along one of `vectors`, with x to the owner's right and y forward. A range of None is
    unlimited.
    """

    vectors: tuple[Vector, ...]
    range: int | None = 1
    may_stop: bool = True


@dataclass(frozen=True, slots=True)
class BetzaMove:
    """One atom, or one bent rider, with its modifiers."""

    legs: tuple[BetzaLeg, ...]
    only: Literal["move", "capture"] | None = None
    initial: bool = False
    lame: bool = False
    hop: Literal["cannon", "grasshopper"] | None = None


def parse_betza(text: str) -> list[BetzaMove]:
    """The moves that `text` describes, in the order written. Raises BetzaError."""
    from lark import UnexpectedInput

    if len(text) > MAX_BETZA_LENGTH:
        message = f"the Betza text is longer than {MAX_BETZA_LENGTH} characters"
        raise BetzaError(message, MAX_BETZA_LENGTH, len(text), "split it into several moves")
    try:
        tree: Any = parser("betza").parse(text)
    except UnexpectedInput as error:
        raise explain(error, text, "".join(_ATOMS)) from None
    return [_move(*move.children) for move in tree.children]


def _move(modifiers: Any, body: Any) -> BetzaMove:
    """Convert one move of the parse tree. `modifiers` is a Lark token, or None."""
    letters = modifiers or ""
    is_path = body.data == "path"
    for index, letter in enumerate(letters):
        if letter not in DIRECTIONS + _MODES and not (letter == "t" and is_path):
            raise unsupported(letter, modifiers.start_pos + index)
    if "p" in letters and "g" in letters:
        raise error_at(modifiers, "`p` and `g` are two ways to hop", "write one move for each, as in `pRgR`")
    only: Literal["move", "capture"] | None = None
    if ("m" in letters) != ("c" in letters):
        only = "move" if "m" in letters else "capture"
    hop: Literal["cannon", "grasshopper"] | None = None
    if "p" in letters:
        hop = "cannon"
    elif "g" in letters:
        hop = "grasshopper"
    legs = _path(modifiers, body) if is_path else (_leg(modifiers, body),)
    return BetzaMove(legs, only=only, initial="i" in letters, lame="n" in letters, hop=hop)


def _leg(modifiers: Any, atom: Any) -> BetzaLeg:
    """Convert an atom with its range, such as `W3`. A doubled atom, as in `NN`, is a rider."""
    letters, digits = atom.children
    reach = None if len(letters) == 2 or letters in _RIDERS else 1
    if digits:
        if int(digits) > MAX_RANGE:
            raise error_at(digits, f"a range is at most {MAX_RANGE}", "write `0` for no limit")
        reach = int(digits) or None
    prefix, start = (str(modifiers), modifiers.start_pos) if modifiers else ("", 0)
    return BetzaLeg(
        tuple(sorted(vector for jump in _ATOMS[letters[0]] for vector in select(jump, prefix, start))), reach
    )


def _path(modifiers: Any, path: Any) -> tuple[BetzaLeg, ...]:
    """Convert the legs of a bent rider, such as `[F-R]`."""
    opening, *parts, closing = path.children
    trees, joints = parts[::2], parts[1::2]
    if not 2 <= len(trees) <= MAX_LEGS:
        message = f"a bent rider has from 2 to {MAX_LEGS} legs"
        raise BetzaError(message, opening.start_pos, closing.end_pos, "write it like `[F-R]` or `[F?R]`")
    if None in joints and "t" not in (modifiers or ""):
        hint = "write `[F-R]` if the piece must go on, or `[F?R]` if it may stop"
        raise BetzaError("the legs need `-` or `?` between them", opening.start_pos, closing.end_pos, hint)
    legs: list[BetzaLeg] = []
    for tree, joint in zip(trees, [*joints, None], strict=True):
        prefix, atom = tree.children
        if prefix and (legs or set(prefix) - set(DIRECTIONS) or set(modifiers or "") & set(DIRECTIONS)):
            hint = "put them all before the bracket, as in `fm[F-R]`; directions choose the first leg"
            raise error_at(prefix, f"the modifiers `{prefix}` are not supported on this leg", hint)
        directions = None if legs else (prefix or modifiers)  # they select among the first leg's vectors only
        legs.append(replace(_leg(directions, atom), may_stop=joint != "-"))
    return tuple(legs)
