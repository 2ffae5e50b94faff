"""The tables for bitboards, as plain data. A bitboard is a set of cells, in which cell 1 is the lowest bit.

`analysis/attacker_tables.py` and `analysis/plain_rules.py` work them out.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

MAX_BITBOARD_CELLS: Final = 128
MAX_RAYS: Final = 16  # from one origin, for a SLIDE
MAX_SHIFTS: Final = 16  # for one rule and player

# How the cells that a rule reaches depend on the other pieces.
LEAP: Final = 0  # not at all
SLIDE: Final = 1  # each of its rays ends at the first occupied cell
HOP: Final = 2  # it reaches the second cell of a line if the first holds a piece


def bitboard_of(cells: Iterable[int]) -> int:
    """Cell 0 is left out."""
    found = 0
    for cell in cells:
        found |= 1 << cell
    return found >> 1


class OriginTable(NamedTuple):
    """The cells from which pieces could take on a target."""

    kinds: tuple[int, ...]
    origins: tuple[int, ...]  # bitboards: by target, then by player, and then in the order of `kinds`


class AttackerTables(NamedTuple):
    """The index of attackers as bitboards, for some kinds of victim. It has the moves that a piece makes as its own."""

    leaps: OriginTable  # captures on the target that nothing can block
    slides: OriginTable  # captures for which the cells in `BitboardTables.between` must be empty
    others: OriginTable
    exact: frozenset[int]  # the kinds whose leaps and unblocked slides always take
    anywhere: frozenset[int]  # the kinds whose own moves may take on other cells than these tables show
    en_passant: frozenset[int]  # the kinds that may do so only while a piece is open to en passant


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
    listed_origins: int  # where all its moves must be listed from
    quiet: int  # where a move that takes nothing may end
    captures: int  # where one that replaces an enemy may end
    listed: int  # those of the last two where the move is not plain, as where it promotes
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


class Castling(NamedTuple):
    target: int  # 0 if there is no such castling
    partner_target: int
    in_the_way: int  # the bitboard of the cells that must be empty
    crossed: int  # and of those that must not be attacked, apart from the origin and the target


class PlainRule(NamedTuple):
    """One entry of the moves of a kind that has some plain ones. Its index is its number for the hook `rule_moves`."""

    kind: int
    shape: int  # LEAP, SLIDE or HOP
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
    area_at: int  # by row: the bitboard of the areas of all its lines
    ray_areas_at: int  # the same for each ray
    castlings_at: int | None  # plus the step on which the partner stands, if its castlings can be counted
    # A `require` that compares its captures with `siblings` needs no other moves than those of its doubtful lines.
    has_its_siblings: bool


class PlainRules(NamedTuple):
    rules: tuple[PlainRule, ...]  # a kind has all its moves on the board here, or none. So have the hands.
    prey: tuple[Prey, ...]  # the first is nobody
    bitboards: tuple[int, ...]
    steps: tuple[int, ...]
    step_offsets: bytes
    castlings: tuple[Castling, ...]
    # If the game has a `prefer` or a `most`: the scores of its plain moves.
    quiet_score: int
    capture_score: int


class BitboardTables(NamedTuple):
    between: tuple[int, ...]  # by target and origin. It is empty if no piece has `slides`.
    royal_attackers: AttackerTables
    observers: AttackerTables | None  # for every kind of victim, if some rule asks what a piece observes
    # By attack in the index: the number of its plain rule, if walking one line may well confirm it. Else -1.
    rule_of_attack: tuple[int, ...]
    all_borrowers: frozenset[int]  # the kinds that may borrow moves
    borrowers: frozenset[int]  # those whose borrowed captures `royal_attackers` does not have
    borrowing_cells: int  # the bitboard of the cells on which they may borrow captures
    attacks_read_board_alone: bool  # so no state that a move changes can bring about or stop an attack
    joined: frozenset[int]  # the kinds that may move together with a partner
    plain: PlainRules

    @property
    def unindexed(self) -> frozenset[int]:
        """The kinds that may take a royal in some way that `royal_attackers` does not show."""
        return self.royal_attackers.anywhere | self.royal_attackers.en_passant | self.borrowers | self.joined
