"""The tables for bitboards, as plain data. A bitboard is a set of cells, in which cell 1 is the lowest bit.

`analysis/attacker_tables.py` and `analysis/plain_moves.py` work them out.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from varengine.core.descriptions import MoveDescription

MAX_BITBOARD_CELLS: Final = 128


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


class PlainCells(NamedTuple):
    """Bitboards for one player's quiet moves, or for the captures, of one walk."""

    origins: int  # for a move from any other cell, nothing is known
    targets: int  # where such a move may end
    needs_walk: int  # those of them where it is not plain


class Landing(NamedTuple):
    """A walk's moves to empty cells, or those of one capture, where some of them are plain."""

    capture: int | None  # an index into `MoveDescription.captures`
    move_type: int
    flags: int  # of the record of a plain move
    cells: tuple[PlainCells, ...]  # by player
    unsafe_in_check: bool  # a plain move that leaves check is illegal
    # It is plain only if no royal stands on or beside its target, and nothing there shields one. That is how a capture
    # can be plain though it removes its target's neighbours, or is refused beside a royal.
    needs_calm_target: bool


class PlainWalk(NamedTuple):
    """One entry of the moves of a kind that has some plain ones. Its index is its number for the hook `rule_moves`."""

    move: MoveDescription
    landings: tuple[Landing, ...]


class PlainMoves(NamedTuple):
    walks: tuple[PlainWalk, ...] = ()  # a kind has all its moves on the board here, or none. So have the hands.
    # By cell: the bitboard of the targets that it is on or beside, if some landing `needs_calm_target`.
    beside: tuple[int, ...] = ()
    # If the game has a `prefer` or a `most`: the scores of its plain moves.
    quiet_score: int = 0
    capture_score: int = 0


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
    plain_moves: PlainMoves

    @property
    def unindexed(self) -> frozenset[int]:
        """The kinds that may take a royal in some way that `royal_attackers` does not show."""
        return self.royal_attackers.anywhere | self.royal_attackers.en_passant | self.borrowers | self.joined
