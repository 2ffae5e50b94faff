"""A move, decoded from its record and given its one coordinate string."""

from collections import defaultdict
from copy import copy
from typing import NamedTuple

from varengine.core import layout
from varengine.core.program import Program
from varengine.diagnostics import canonical
from varengine.notation.words import write_value


class MoveFields(NamedTuple):
    """What a move's record says, with cells as numbers."""

    record: bytes
    move_type: int
    style: str
    name: str
    flags: int
    origin: int
    target: int
    mover: int
    aim: int  # the cell that notation names: the target, or the cell shot
    stops: tuple[int, ...]  # where a chain has stood between its ends
    victims: tuple[int, ...]
    partner: int
    partner_target: int
    promotion: int
    words: tuple[str, ...]  # its other choices


class Move:
    """A legal move of some position. Moves are equal if their `uci()` is.

    `origin` and `target` are cell names, or None. `victims` names the cells on which it captures, `piece` is the
    mover's kind, and `promotion` the kind that it becomes.
    """

    __slots__ = ("_details", "_facts", "_label", "origin", "piece", "promotion", "target", "victims")

    def __init__(self, program: Program, record: bytes) -> None:
        """Moves come from `Board.legal_moves` and `Board.parse_move`."""
        world, names = program.world, program.world.grid.names
        self._facts = facts = _decode(program, record)
        self._details: tuple[str, ...] = ()  # words that tell it from a move with the same cells
        self.origin = names[facts.origin] or None
        self.target = names[facts.target] or None
        self.victims = tuple(names[cell] for cell in facts.victims)
        self.piece = world.kind(facts.mover).name if facts.mover else None
        self.promotion = world.kinds[facts.promotion].name if facts.promotion else None
        self._label = _label(program, facts, facts.partner if facts.style == "castle_onto" else facts.aim)

    def uci(self) -> str:
        """The move in coordinates. No other legal move of its position has the same."""
        return self._label

    def __str__(self) -> str:
        return self._label

    def __repr__(self) -> str:
        return f"<Move {self._label}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._label == other._label

    def __hash__(self) -> int:
        return hash(self._label)


def _decode(program: Program, record: bytes) -> MoveFields:
    world, fields = program.world, memoryview(record).cast("i")
    move_type, flags = program.move_types[fields[layout.MOVE_TYPE]], fields[layout.FLAGS]
    promotion, words = 0, list[str]()
    for choice in fields[layout.CHOICES :][: (flags & layout.CHOICE_COUNT) >> layout.CHOICE_SHIFT]:
        type, value = program.sites[choice & (1 << layout.SITE_BITS) - 1].type, choice >> layout.SITE_BITS
        if type == "kind" and not promotion and not words:
            promotion = value
        else:
            words.append(write_value(world, type, value).lower() if type else "-")
    while words[-1:] == ["-"]:
        words.pop()
    shot = world.tables["step_cell"][fields[layout.STEP]]
    return MoveFields(
        record,
        fields[layout.MOVE_TYPE],
        move_type.style,
        canonical(move_type.name),
        flags,
        fields[layout.FROM],
        fields[layout.TO],
        fields[layout.MOVER],
        shot if move_type.style == "shoot" and not flags & layout.CHAINED else fields[layout.TO],
        tuple(fields[world.stops_at :][1 : fields[layout.STOP_COUNT]]),
        tuple(fields[layout.VICTIMS :][: 2 * (flags & layout.VICTIM_COUNT) : 2]),
        fields[layout.PARTNER],
        fields[layout.PARTNER_TO],
        promotion,
        tuple(words),
    )


def promotes_by_plus(program: Program, facts: MoveFields) -> bool:
    return program.world.kinds[facts.promotion].letter == "+" + program.world.kind(facts.mover).letter


def _label(program: Program, facts: MoveFields, aim: int, detail: str = "") -> str:
    world, names = program.world, program.world.grid.names
    if not facts.origin:
        body = f"{world.kind(facts.mover).letter}@{names[aim]}" if aim else "0000"
    else:
        link = "*" if facts.style == "shoot" and not facts.stops else ""
        body = link.join(names[cell] for cell in (facts.origin, *facts.stops, aim))
    letter, plus = world.kinds[facts.promotion].letter.lower(), promotes_by_plus(program, facts)
    promotion = "" if plus else "=" * letter.startswith("+") + letter
    return body + promotion + "".join("/" + word for word in facts.words) + detail + "+" * plus


def labelled(program: Program, moves: list[Move]) -> dict[str, Move]:
    """The moves of one position by their strings. Those that share their cells get what tells them apart."""
    table = {move._label: move for move in moves}
    if len(table) == len(moves):
        return table
    groups: dict[str, list[Move]] = defaultdict(list)
    for move in moves:
        groups[move._label].append(move)
    table = {label: group[0] for label, group in groups.items() if len(group) == 1}
    for group in (group for group in groups.values() if len(group) > 1):
        table.update((move._label, move) for move in _told_apart(program, group, set(groups)))
    return table


def _told_apart(program: Program, group: list[Move], taken: set[str]) -> list[Move]:
    names = program.world.grid.names
    details: list[list[tuple[str, ...]]] = [
        [(names[move._facts.partner_target],) * bool(move._facts.partner) for move in group],
        [(move._facts.name,) * bool(move._facts.name) for move in group],
        [("x" + "".join(move.victims),) * bool(move.victims) for move in group],
        [(str(number),) for number in range(1, len(group) + 1)],
    ]
    for words in details:
        moves = [copy(move) for move in group]
        for move, detail in zip(moves, words, strict=True):
            aim = move._facts.partner if move._facts.style == "castle_onto" else move._facts.aim
            move._details = detail
            move._label = _label(program, move._facts, aim, "".join("/" + word for word in detail))
        labels = {move._label for move in moves}
        if len(labels) == len(moves) and taken.isdisjoint(labels - {group[0]._label}):
            break
    return moves
