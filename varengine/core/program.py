"""A whole game in the core: all that an engine needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from varengine.core.routes import Route
from varengine.core.tree import Function
from varengine.core.world import World
from varengine.diagnostics import Span
from varengine.geometry.lines import Line


@dataclass(eq=False)
class MoveType:
    """What a move record's `MOVE_TYPE` stands for: one entry of a file's `moves`, with one way of landing."""

    kind: int
    name: str  # the author's name for it, if any
    style: str  # how notation writes it: move, swap, shoot, stay, drop, pass, castle or castle_onto
    span: Span | None
    route: Route | None = None
    passable: bool = False
    partners: frozenset[int] = frozenset()  # the kinds that it castles with
    traits: int = 0


@dataclass(frozen=True)
class ChoiceSite:
    """A place in the rules where a player chooses a value of some type."""

    type: str


@dataclass(frozen=True)
class Ending:
    name: str
    span: Span | None


@dataclass(eq=False)
class Attack:
    """One way in which a kind captures along lines.

    `spots` gives every cell that a line from an origin could ever take. `probe(origin, side, node, target)` walks
    the line that starts at `node`, and is true if it might take a royal on `target`. It may err towards yes,
    unless `exact`. It reads nothing of the position but cells.
    """

    kind: int
    route: Route
    prey: frozenset[int]
    spots: Callable[[Line], Iterable[int]]
    probe: Function | None = None
    exact: bool = False
    blockable: bool = False  # a piece that arrives on its line can only ever stop it


@dataclass(frozen=True)
class Freezer:
    """Some kinds that freeze, with the lines that lead from each victim's cell to where they could stand."""

    kinds: frozenset[int]
    routes: list[Route]
    friends: bool  # whether they freeze their own side's pieces too


@dataclass(eq=False)
class Program:
    world: World
    start_fen: str = ""
    functions: dict[str, Function] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    move_types: list[MoveType] = field(default_factory=list)
    sites: list[ChoiceSite] = field(default_factory=lambda: [ChoiceSite("")])
    endings: list[Ending] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    freezers: list[Freezer] = field(default_factory=list)
    passes_empty_cells: bool = False  # whether the cells open to en passant can hold no piece
    observes: bool = False  # whether the rules ask what a piece observes
    # For kinds whose victims may be anywhere, the kinds of those victims.
    far_reaching: dict[int, frozenset[int]] = field(default_factory=dict)

    def threatened_cells(self, kind: int, origin: int, prey: int) -> frozenset[int] | None:
        """Where this kind could ever take that kind from `origin`, for any side. None means anywhere."""
        if prey in self.far_reaching.get(kind, ()):
            return None
        return frozenset(
            cell
            for attack in self.attacks
            if attack.kind == kind and prey in attack.prey
            for frame in attack.route.lines
            for line in frame[origin]
            for cell in attack.spots(line)
        )
