"""Reads `startFen` as Fairy-Stockfish does."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from varengine.core.layout import MAX_IN_HAND
from varengine.protocols.ini.settings import Cell, Pair, Settings
from varengine.protocols.ini.values import BadValue

_FIELDS = re.compile(
    r"(?P<side>[wb])(?: (?P<rights>[A-Za-z]+|-)(?: (?P<passed>-|(?:[a-l][0-9]+)+))?)?"
    r"(?: (?P<checks>[0-9]\+[0-9]))?(?: (?P<clock>[0-9]{1,4})(?: (?P<number>[0-9]{1,4}))?)?"
    r"(?: \+(?P<given>[0-9]\+[0-9]))?"
)


class Kind(NamedTuple):
    """A type of piece. If it came by promotion as in shogi, `base` is the type that it was."""

    type: str
    base: str = ""


class Man(NamedTuple):
    kind: Kind
    side: int
    promoted: bool = False


@dataclass
class Start:
    men: dict[Cell, Man] = field(default_factory=dict)
    walls: set[Cell] = field(default_factory=set)
    hands: list[Man] = field(default_factory=list)
    side: int = 0
    rights: str = ""
    passed: str = "-"
    checks: Pair[int] = (1, 1)  # that each side needs to win
    clock: int = 0
    number: int = 1


def read_start(settings: Settings) -> Start:
    """Raises BadValue for a FEN that does not fit the game."""
    start = Start()
    placement, *fields = settings.start.split()
    board, _, hand = placement.partition("[")
    rows = board.split("/")
    if len(rows) == settings.ranks + 1 and not hand:
        hand = rows.pop()
    if len(rows) != settings.ranks:
        raise BadValue(f"it has {len(rows)} ranks, but `maxRank` is {settings.ranks}")
    for rank, row in zip(range(settings.ranks, 0, -1), rows, strict=True):
        _read_row(settings, start, row, rank)
    for letter in hand.removesuffix("]").removeprefix("-"):
        start.hands.append(Man(Kind(_type(settings, letter, {})), letter.islower()))
    if any(start.hands.count(man) > MAX_IN_HAND for man in set(start.hands)):
        raise BadValue(f"a hand holds at most {MAX_IN_HAND} pieces of a kind")
    if not fields and placement.endswith("b"):
        raise BadValue("it does not say who starts, and Fairy-Stockfish would take its last letter for Black")
    _read_fields(settings, start, " ".join(fields) or "w")
    return start


def _type(settings: Settings, letter: str, others: dict[str, str]) -> str:
    if not (type := settings.type_of(letter) or others.get(letter.lower())):
        raise BadValue(f"`{letter}` is no piece of this game")
    return type


def _read_row(settings: Settings, start: Start, row: str, rank: int) -> None:
    file = 0
    for run, plus, letter, mark in re.findall(r"([0-9]{1,2})|(\+?)(.)(~?)", row):
        file += int(run or 1)
        if letter == "*":
            start.walls.add((file, rank))
        elif letter:
            type = _type(settings, letter, settings.other_letters)
            if plus and not settings.upgrades.get(type):
                raise BadValue(f"it has `+{letter}`, but `promotedPieceType` does not promote `{letter}`")
            kind = Kind(settings.upgrades[type], type) if plus else Kind(type)
            start.men[file, rank] = Man(kind, letter.islower(), bool(mark) and not plus)
    if file != settings.files:
        raise BadValue(f"its rank {rank} has {file} cells, but `maxFile` is {settings.files}")


def _read_fields(settings: Settings, start: Start, text: str) -> None:
    found = _FIELDS.fullmatch(text)
    if not found:
        raise BadValue(f"`{text[:40]}` is not like `w KQkq - 0 1`")
    counted = found["checks"] or found["given"]
    start.side, start.rights, start.passed = "wb".index(found["side"]), found["rights"] or "", found["passed"] or "-"
    start.clock, start.number = int(found["clock"] or 0), int(found["number"] or 1)
    if found["rights"] and not found["passed"] and (counted or found["clock"]):
        # The clock is then taken for the en passant field, and the move number for the clock.
        if counted or start.clock > 9 or settings.counting != "none":
            raise BadValue("it has a castling field but no en passant field")
        start.clock, start.number = int(found["number"] or 0), 1
    if found["checks"] and not settings.counts_checks:
        # The checks are then taken for the clock.
        start.clock = int(found["checks"][0])
    elif counted and settings.counts_checks:
        white, black = (max(0, 3 - int(n)) if found["given"] else int(n) for n in counted.split("+"))
        if not white or not black:
            raise BadValue("a side has no checks left to give")
        start.checks = (white, black)


def write_placement(settings: Settings, start: Start, hands: list[Man] | None, *, marks: bool) -> str:
    """The first field of our FEN."""

    def symbol(man: Man) -> str:
        letter = "+" * bool(man.kind.base) + settings.letters[man.kind.base or man.kind.type]
        return (letter if man.side else letter.upper()) + "~" * (man.promoted and marks)

    def row(rank: int) -> str:
        cells = [(file, rank) for file in range(1, settings.files + 1)]
        symbols = (symbol(start.men[cell]) if cell in start.men else "*" * (cell in start.walls) for cell in cells)
        return "".join(text * len(list(run)) if text else str(len(list(run))) for text, run in groupby(symbols))

    held = "" if hands is None else f"[{''.join(map(symbol, hands))}]"
    return "/".join(map(row, range(settings.ranks, 0, -1))) + held
