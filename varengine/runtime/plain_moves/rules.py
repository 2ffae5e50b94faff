"""The rules with plain moves, as `rule_builder.py` describes them to the components here.

In this package a *rule* is a move rule: one entry of a piece's `moves`.
"""

from typing import Final, NamedTuple

MAX_RAYS: Final = 16  # from one origin, for a SLIDE
MAX_SHIFTS: Final = 16  # for one rule and player

# The reach types: how the cells that a rule reaches depend on the other pieces.
LEAP: Final = 0  # not at all
SLIDE: Final = 1  # each of its rays ends at the first occupied cell
HOP: Final = 2  # it reaches the second cell of a line if the first holds a piece


class Prey(NamedTuple):
    enemies: frozenset[int] = frozenset()  # kinds
    friends: frozenset[int] = frozenset()


class Shift(NamedTuple):
    """The lines of one or two cells that lead the same way. Lengths are differences between the cells' numbers."""

    origins: int  # a bitboard
    to_first: int  # the cell that it passes, or else its target
    to_target: int


class SideCells(NamedTuple):
    """Bitboards for one rule and one player."""

    origins: int  # where its plain moves may be found from
    walk_origins: int  # where only its walk can find its moves from
    quiet: int  # where a move that takes nothing may end
    captures: int  # where one that replaces an enemy may end
    needs_walk: int  # those of the last two where the move is not plain, as where it promotes
    shifts: tuple[Shift, ...]  # if all its pieces are to be moved at once


class LineTables(NamedTuple):
    """Where the tables of `PlainRules` have the lines of a route. A *row* is `player * side_stride + origin`."""

    side_stride: int
    always_stops: bool
    stops_at: int  # by row: the bitboard of the cells on which a move may end
    bounds_at: int  # by row: the number of its first step. The next row's is the end.
    step_offsets_at: int  # by row and target: how many steps after that first one a move ends
    # For a SLIDE. Each row has so many rays whose cells rise, and then so many whose cells fall. Some may be empty.
    rising: int = 0
    falling: int = 0
    rays_at: int = 0  # the bitboard of each
    ray_steps_at: int = 0  # the number of the first step of each


class CastlingCells(NamedTuple):
    target: int  # 0 if there is no such castling
    partner_target: int
    in_the_way: int  # the bitboard of the cells that must be empty
    crossed: int  # and of those that must not be attacked, apart from the origin and the target


class PlainRule(NamedTuple):
    """There is one for each `PlainWalk`, with the same index."""

    kind: int
    reach_type: int  # LEAP, SLIDE or HOP
    on_board: bool
    is_royal: bool  # its targets must be tested for attacks
    unsafe_in_check: bool  # a plain move that leaves check is illegal
    move_types: frozenset[int]
    # For the record of a plain move.
    plain_type: int
    quiet_flags: int
    capture_flags: int

    cells: tuple[SideCells, ...]  # by player
    lines: LineTables
    # Three indices into `PlainRules.prey`. The last two make a line doubtful, as does a cell open to `en_passant`.
    replaced: int  # whom its plain captures take
    reached_prey: int  # who is taken, swapped with or the like in some other way, if the line reaches that piece
    area_prey: int  # the same, if that piece stands anywhere in the line's area
    en_passant: bool
    needs_calm_target: bool  # its plain captures do
    area_at: int  # by row: the bitboard of the areas of all its lines
    ray_areas_at: int  # the same for each ray
    castlings_at: int | None  # plus the step on which the partner stands, if its castlings can be counted
    # A `require` that reads `siblings` looks only at captures, as in "take the most pieces", and this rule has all the
    # captures of its piece. So that can be decided from the doubtful lines, without generating the piece's other moves.
    compares_own_captures: bool


class PlainRules(NamedTuple):
    rules: tuple[PlainRule, ...]
    prey: tuple[Prey, ...]  # the first is nobody
    bitboards: tuple[int, ...]
    steps: tuple[int, ...]
    step_offsets: bytes
    castlings: tuple[CastlingCells, ...]
