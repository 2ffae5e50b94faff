"""Reads `startFen` as Fairy-Stockfish does."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from varengine.core.limits import MAX_IN_HAND
from varengine.protocols.ini.settings import Cell, IniSettings, Pair
from varengine.protocols.ini.values import BadValue

_FIELDS = re.compile(
    r"(?P<side>[wb])(?: (?P<rights>[A-Za-z]+|-)(?: (?P<passed>-|(?:[a-l][0-9]+)+))?)?"
    r"(?: (?P<checks>[0-9]\+[0-9]))?(?: (?P<clock>[0-9]{1,4})(?: (?P<number>[0-9]{1,4}))?)?"
    r"(?: \+(?P<given>[0-9]\+[0-9]))?"
)


class IniKind(NamedTuple):
    """A kind of piece. After a shogi-style promotion, `type` is how it moves and `base` is the type that it was."""

    type: str
    base: str = ""


class OwnedPiece(NamedTuple):
    """A piece with its owner. `promoted` means that it began as a pawn."""

    kind: IniKind
    side: int
    promoted: bool = False


@dataclass
class StartFen:
    """The start position, as `startFen` gives it."""

    pieces: dict[Cell, OwnedPiece] = field(default_factory=dict)
    walls: set[Cell] = field(default_factory=set)
    hands: list[OwnedPiece] = field(default_factory=list)
    side: int = 0
    rights: str = ""
    passed: str = "-"
    checks: Pair[int] = (1, 1)  # how many checks each side must give to win
    clock: int = 0
    number: int = 1


def read_start(settings: IniSettings) -> StartFen:
    """Parse `startFen`. Raises BadValue for a FEN that does not fit the game."""
    start = StartFen()
    placement, *fields = settings.start_fen.split()
    board, _, hand = placement.partition("[")
    rows = board.split("/")
    if len(rows) == settings.ranks + 1 and not hand:
        hand = rows.pop()
    if len(rows) != settings.ranks:
        raise BadValue(f"it has {len(rows)} ranks, but `maxRank` is {settings.ranks}")
    for rank, row in zip(range(settings.ranks, 0, -1), rows, strict=True):
        _read_row(settings, start, row, rank)
    for letter in hand.removesuffix("]").removeprefix("-"):
        start.hands.append(OwnedPiece(IniKind(_type(settings, letter, {})), letter.islower()))
    if any(start.hands.count(piece) > MAX_IN_HAND for piece in set(start.hands)):
        raise BadValue(f"a hand holds at most {MAX_IN_HAND} pieces of a kind")
    if not fields and placement.endswith("b"):
        raise BadValue("it does not say who starts, and Fairy-Stockfish would take its last letter for Black")
    _read_fields(settings, start, " ".join(fields) or "w")
    return start


def _type(settings: IniSettings, letter: str, others: dict[str, str]) -> str:
    if not (type := settings.type_of(letter) or others.get(letter.lower())):
        raise BadValue(f"`{letter}` is no piece of this game")
    return type


def _read_row(settings: IniSettings, start: StartFen, row: str, rank: int) -> None:
    file = 0
    for run, plus, letter, mark in re.findall(r"([0-9]{1,2})|(\+?)(.)(~?)", row):
        file += int(run or 1)
        if letter == "*":
            start.walls.add((file, rank))
        elif letter:
            type = _type(settings, letter, settings.other_letters)
            if plus and not settings.piece_promotions.get(type):
                raise BadValue(f"it has `+{letter}`, but `promotedPieceType` does not promote `{letter}`")
            kind = IniKind(settings.piece_promotions[type], type) if plus else IniKind(type)
            start.pieces[file, rank] = OwnedPiece(kind, letter.islower(), bool(mark) and not plus)
    if file != settings.files:
        raise BadValue(f"its rank {rank} has {file} cells, but `maxFile` is {settings.files}")


def _read_fields(settings: IniSettings, start: StartFen, text: str) -> None:
    """Read the FEN's fields after the placement into `start`."""
    found = _FIELDS.fullmatch(text)
    if not found:
        raise BadValue(f"`{text[:40]}` is not like `w KQkq - 0 1`")
    counted = found["checks"] or found["given"]
    start.side, start.rights, start.passed = "wb".index(found["side"]), found["rights"] or "", found["passed"] or "-"
    start.clock, start.number = int(found["clock"] or 0), int(found["number"] or 1)
    if found["rights"] and not found["passed"] and (counted or found["clock"]):
        # Fairy-Stockfish then reads the clock as the en passant field, and the move number as the clock.
        if counted or start.clock > 9 or settings.counting != "none":
            raise BadValue("it has a castling field but no en passant field")
        start.clock, start.number = int(found["number"] or 0), 1
    if found["checks"] and not settings.check_counting:
        # Fairy-Stockfish then reads the check counts as the clock.
        start.clock = int(found["checks"][0])
    elif counted and settings.check_counting:
        white, black = map(int, counted.split("+"))
        if found["given"]:  # `+1+0` counts the checks given so far, out of three
            white, black = max(0, 3 - white), max(0, 3 - black)
        if not white or not black:
            raise BadValue("a side has no checks left to give")
        start.checks = (white, black)


def write_placement(settings: IniSettings, start: StartFen, hands: list[OwnedPiece] | None, *, marks: bool) -> str:
    """Return the placement field of the set-up. With `marks`, a promoted pawn is followed by `~`."""

    def symbol(piece: OwnedPiece) -> str:
        letter = settings.letters[piece.kind.base or piece.kind.type]
        text = letter if piece.side else letter.upper()
        if piece.kind.base:
            text = "+" + text
        if piece.promoted and marks:
            text += "~"
        return text

    def content(cell: Cell) -> str:
        if cell in start.pieces:
            return symbol(start.pieces[cell])
        return "*" if cell in start.walls else ""

    def row(rank: int) -> str:
        parts = []
        for text, run in groupby(content((file, rank)) for file in range(1, settings.files + 1)):
            count = len(list(run))
            parts.append(text * count if text else str(count))
        return "".join(parts)

    held = "" if hands is None else f"[{''.join(map(symbol, hands))}]"
    return "/".join(map(row, range(settings.ranks, 0, -1))) + held
