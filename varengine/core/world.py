"""The facts of one game that code refers to by number: cells, sides, kinds, state and tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from varengine.core.layout import KIND, LAST_PIECE_BIT, OWNER_SHIFT, ROYAL, SET_BITS, WALL
from varengine.core.routes import Routes
from varengine.core.state import State
from varengine.core.tree import Const, Expr, Term, cond, expr, known, load
from varengine.diagnostics import Span, fault
from varengine.geometry.grid import Grid, View
from varengine.geometry.lattice import ZERO, pack

MAX_SIDES = 8
MAX_SLOTS = 32_768
FACING = "facing"  # the state of a piece that `faced` moves go by


@dataclass(frozen=True)
class Side:
    name: str
    view: View
    team: int
    prefix: str  # in a FEN, before the letter
    upper: bool
    plays: bool = True  # a side that does not play is neutral: everyone moves and takes its pieces


@dataclass(frozen=True)
class Kind:
    name: str
    letter: str
    royal: bool = False
    tags: frozenset[str] = frozenset()
    values: dict[str, int] = field(default_factory=dict)
    captured_as: str = ""
    bare: bool = False  # algebraic notation leaves its letter out
    span: Span | None = None

    @property
    def words(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True)
class Reason:
    """A rule that can drop a move or run into a limit."""

    name: str
    key: str
    span: Span | None


class World:
    """Sides count from 0, players first, and `nobody` follows them. Kinds count from 1."""

    def __init__(self, grid: Grid, sides: Sequence[Side], kinds: Sequence[Kind]) -> None:
        self.grid = grid
        self.sides = list(sides)
        self.players = range(sum(side.plays for side in sides))
        self.nobody = len(sides)
        self.kinds = [Kind("nothing", ""), *kinds]
        self.kind_numbers = range(1, len(self.kinds))
        self.kind_named = {kind.name: number for number, kind in enumerate(kinds, 1)}
        self.royal_kinds = frozenset(number for number in self.kind_numbers if self.kinds[number].royal)
        self.owners = (1 << len(sides)) - 1 << OWNER_SHIFT
        self.tables: dict[str, list[int]] = {}
        self.routes = Routes(self.tables)
        self.reasons: list[Reason] = [Reason("", "", None)]
        self.states: dict[str, State] = {}
        self.blank = [WALL] + [0] * grid.count
        self.uncounted: list[int] = []
        self.turn = self.slots(1)
        self.eliminated = self.slots(1)
        self.clock = self.slots(1, counted=False)
        self.move_number = self.slots(1, initial=1, counted=False)
        self.has_check = bool(self.royal_kinds)
        self.hands = 0  # the first slot of the hands, if the game has them
        self.en_passant = 0  # the first slot of each player's last passable move, if the game has them
        self.passable: frozenset[int] = frozenset()  # the kinds that have such moves
        self.has_holes = False
        self.facings = [ZERO, *grid.lattice.families["any"]]  # a piece carries a direction as its place in this list
        self.faced: frozenset[int] = frozenset()  # the kinds whose moves go by their facing
        self.stops_at = self.stride = self.records = 0  # the layout of move records, once the moves are known
        self.start = list(self.blank[: grid.count + 1])  # the pieces of the set-up, by cell
        width, height, depth = grid.size
        self.tables["point"] = [pack(point) for point in grid.points]
        self.tables["cell_at"] = [grid.at((x, y, z)) for z in range(depth) for y in range(height) for x in range(width)]
        self.space = {"width": width, "height": height, "depth": depth, "per_copy": grid.per_copy}
        self.space["wraps"] = sum(1 << axis for axis in grid.wraps)
        self._next_bit = OWNER_SHIFT + len(sides)
        self._table_names: dict[tuple[int, ...], str] = {}

    def slots(self, count: int, *, initial: int = 0, counted: bool = True) -> int:
        first = len(self.blank)
        self.blank += [initial] * count
        if not counted:
            self.uncounted += range(first, first + count)
        return first

    def declare(self, state: State) -> State:
        """Find room for a variable."""
        self.states[state.name] = state
        if state.per == "piece":
            state.place = self._next_bit
            self._next_bit += state.bits
            if self._next_bit > LAST_PIECE_BIT + 1:
                room = LAST_PIECE_BIT + 1 - OWNER_SHIFT - len(self.sides)
                message = f"`{state.name}` does not fit: a piece carries at most {room} bits of state"
                raise fault("limit", message, state.span, "give it a smaller `max`")
            return state
        state.holders = {"game": 1, "player": self.nobody + 1, "cell": self.grid.count + 1}[state.per]
        state.words = state.high // SET_BITS + 1 if state.is_set else 1
        state.place = len(self.blank)
        if state.place + state.holders * state.width > MAX_SLOTS:
            raise fault("limit", f"`{state.name}` makes a position larger than {MAX_SLOTS:,} numbers", state.span)
        for _ in range(state.holders):
            self.slots(state.width, counted=state.counted)
        return state

    def need_hands(self) -> None:
        self.hands = self.hands or self.slots((self.nobody + 1) * len(self.kinds))

    def hand_slot(self, side: Term, kind: Term) -> Expr:
        return expr(side) * len(self.kinds) + kind + self.hands

    def reason(self, name: str, key: str, span: Span | None) -> int:
        reason = Reason(name, key, span)
        if reason not in self.reasons:
            self.reasons.append(reason)
        return self.reasons.index(reason)

    # Pieces, as plain numbers.

    def piece(self, kind: int, side: int) -> int:
        """A new piece, with every attribute at its initial value."""
        if not kind or side == self.nobody:
            return 0
        piece = kind | ROYAL * self.kinds[kind].royal | 1 << OWNER_SHIFT + side
        for state in self.attributes:
            piece = state.on_piece(piece, state.initial)
        return piece

    def owner(self, piece: int) -> int:
        bits = (piece & self.owners) >> OWNER_SHIFT
        return bits.bit_length() - 1 if bits else self.nobody

    def kind(self, piece: int) -> Kind:
        return self.kinds[piece & KIND]

    @property
    def attributes(self) -> list[State]:
        return [state for state in self.states.values() if state.per == "piece"]

    @property
    def lasting_bits(self) -> int:
        """The bits of a piece that survive its move."""
        return ~sum(state.mask for state in self.attributes if state.fresh)

    def directions(self, side: int) -> list[int]:
        """`facings` as a side means them, packed."""
        return [pack(self.grid.direction(self.view(side), vector)) for vector in self.facings]

    def carried(self, state: State, piece: int) -> int:
        """The value of a piece's state. Its bits hold a direction as its owner sees it, but this is the board's."""
        value = state.of_piece(piece)
        return self.directions(self.owner(piece))[value] if state.type == "direction" else value

    def carrying(self, state: State, piece: int, value: int) -> int | None:
        """The piece with this value, if it can carry it."""
        if state.type == "direction":
            directions = self.directions(self.owner(piece))
            return state.on_piece(piece, directions.index(value)) if value in directions else None
        return state.on_piece(piece, value) if state.low <= value <= state.high else None

    def facing(self, piece: int, us: int) -> int:
        """The place in `facings` of a piece's facing, as the side that moves it sees that."""
        return self.directions(us).index(self.carried(self.states[FACING], piece)) if self.faced else 0

    def owner_bit(self, side: int) -> int:
        return 1 << OWNER_SHIFT + side if side < self.nobody else 0

    def _mask(self, sides: Iterable[int]) -> int:
        return sum(map(self.owner_bit, sides))

    def friends(self, us: int) -> int:
        """The owner bits of a side and its team."""
        team = self.sides[us].team if us < self.nobody else None
        return self._mask(side for side in self.players if self.sides[side].team == team)

    def enemies(self, us: int) -> int:
        """The owner bits of the pieces that a side may take."""
        return self.owners & ~self.friends(us)

    def movable(self, us: int) -> int:
        return self._mask({us, *range(len(self.players), self.nobody)} - {self.nobody})

    def opponents(self, us: int) -> list[int]:
        """The players of other teams, in the order in which they move after `us`."""
        order = [(us + step) % len(self.players) for step in range(1, len(self.players) + 1)]
        return [side for side in order if self.enemies(us) & self._mask([side])]

    def view(self, side: int) -> View:
        return self.sides[side].view if side < self.nobody else View()

    # Tables.

    def table(self, values: Iterable[int]) -> str:
        """The name of a table with these values."""
        key = tuple(values)
        if key not in self._table_names:
            name = self._table_names[key] = f"table_{len(self._table_names)}"
            self.tables[name] = list(key)
        return self._table_names[key]

    def lookup(self, values: Sequence[int], index: Expr) -> Expr:
        """`values[index]`, without a table where that is plain already."""
        if (at := known(index)) is not None:
            return Const(values[at])
        return Const(values[0]) if len(set(values)) == 1 else load(self.table(values), index)

    def by_side(self, value: Callable[[int], int], side: Expr) -> Expr:
        return self.lookup([value(number) for number in range(self.nobody + 1)], side)

    def by_cell(self, value: Callable[[int], int], cell: Expr) -> Expr:
        return self.lookup([0, *map(value, self.grid.cells)], cell)

    def by_side_and(self, rows: Sequence[Sequence[int]], side: Expr, index: Expr) -> Expr:
        """`rows[side][index]`."""
        if all(row == rows[0] for row in rows):
            return self.lookup(rows[0], index)
        return self.lookup([value for row in rows for value in row], side * len(rows[0]) + index)

    def owner_of(self, piece: Expr) -> Expr:
        owners = [self.owner(bits << OWNER_SHIFT) for bits in range(1 << self.nobody)]
        return self.lookup(owners, piece >> OWNER_SHIFT & len(owners) - 1)

    def facing_of(self, piece: Expr, us: Expr) -> Expr:
        """`facing`, during play."""
        state = self.states[FACING]
        own = piece >> state.place & (1 << state.bits) - 1
        if self.nobody == len(self.players):
            return own
        rows = [[*map(self.directions(side).index, map(pack, self.facings))] for side in range(self.nobody + 1)]
        return cond(piece & self.owner_bit(self.nobody - 1), self.by_side_and(rows, us, own), own)

    def new_piece(self, kind: Expr, side: Expr) -> Expr:
        rows = [[self.piece(k, s) for k in range(len(self.kinds))] for s in range(self.nobody + 1)]
        return self.by_side_and(rows, side, kind)
