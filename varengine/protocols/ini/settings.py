"""What a section says once its parents are followed. `keys.yaml` has the key of each field."""

from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from varengine.diagnostics import Span

T = TypeVar("T")
Pair: TypeAlias = tuple[T, T]  # White's and Black's
Cell: TypeAlias = tuple[int, int]  # file and rank, from 1
Region: TypeAlias = frozenset[Cell]
Types: TypeAlias = frozenset[str]  # keys of `pieces.yaml`, or ALL

ALL = "*"
MAX_FILES, MAX_RANKS = 12, 10
NOWHERE: Region = frozenset()
NO_TYPES: Pair[Types] = (frozenset(), frozenset())


def strip(*ranks: int) -> Region:
    """Whole ranks of the largest board."""
    return frozenset((x, y) for x in range(1, MAX_FILES + 1) for y in ranks)


EVERYWHERE = strip(*range(1, MAX_RANKS + 1))


@dataclass(frozen=True)
class Origin:
    """Where a field was last set: at a key, or at the name of the built-in `parent` that sets it."""

    key: str
    span: Span
    parent: str = ""


@dataclass
class Settings:
    """Regions may reach beyond the board, and types may be ones that have no letter any more."""

    files: int = 8
    ranks: int = 8
    start: str = ""
    letters: dict[str, str] = field(default_factory=dict)  # by type, in lower case
    other_letters: dict[str, str] = field(default_factory=dict)  # to types
    betza: dict[str, str] = field(default_factory=dict)
    ranges: dict[str, Pair[Region]] = field(default_factory=dict)
    diagonals: Region = NOWHERE
    royal_lines: str = ""
    river: int = 1

    promotion_zone: Pair[Region] = (strip(8), strip(1))
    promoters: Pair[Types] = NO_TYPES
    origin_types: Pair[tuple[str, ...]] = ((), ())  # the last is what a promoted piece goes back to
    promotions: Pair[Types] = NO_TYPES
    limits: dict[str, int] = field(default_factory=dict)
    upgrades: dict[str, str] = field(default_factory=dict)  # promotion as in shogi
    upgrade_on_capture: bool = False
    must_promote: bool = True
    must_upgrade: bool = False

    blast: bool = False
    blast_proof: Types = frozenset()
    peaceful: Types = frozenset()
    petrified: Types = frozenset()
    blast_petrifies: bool = False
    flipping: str = "none"

    double_step: bool = True
    double_zone: Pair[Region] = (strip(2), strip(7))
    triple_zone: Pair[Region] = (NOWHERE, NOWHERE)
    passing_zone: Pair[Region] = (EVERYWHERE, EVERYWHERE)
    passing_types: Pair[Types] = NO_TYPES

    castling: bool = True
    castles_onto: bool = False
    castles_dropped: bool = False
    opposite_castling: bool = False
    castling_rank: int = 1
    short_file: int = 7
    long_file: int = 3
    leader_file: int = 5
    short_partner_file: int = MAX_FILES
    long_partner_file: int = 1
    leader: Pair[str] = ("", "")
    partners: Pair[Types] = NO_TYPES

    checking: bool = True
    must_capture: bool = False
    no_dead_pieces: bool = False
    passes: Pair[bool] = (False, False)
    passes_if_stuck: Pair[bool] = (False, False)
    no_flight: bool = False
    no_facing: bool = False

    drops: bool = False
    endless_hands: bool = False
    to_hand: bool = False
    stays_promoted: bool = False
    drop_checks: bool = True
    must_drop: bool = False
    must_drop_type: str = ALL
    first_rank_drops: bool = False
    zone_drops: bool = False
    home_drops: bool = False
    both_colours: bool = False
    drop_zone: Pair[Region] = (EVERYWHERE, EVERYWHERE)
    enclosing: str = "none"
    opening_zone: Region = NOWHERE
    undoubled: str = ""
    most_on_file: int = 1

    clock_types: Pair[Types] = NO_TYPES
    quiet_moves: int = 50
    repetitions: int = 3
    repetition_value: str = "draw"
    repetition_for_white: bool = False
    no_perpetual: bool = False
    stalemate: str = "draw"
    stalemate_counts: bool = False
    checkmate: str = "loss"
    no_drop_mate: bool = False
    facing_ends: bool = False
    counts_checks: bool = False
    counting: str = "none"
    tie_break: str = "none"
    full_board_ends: bool = False
    castling_wins: str = ""

    extinction: str = "none"
    vital: Types = frozenset()
    extinct_at: int = 0
    rival_needs: int = 0
    last_chance: bool = False
    guarded: bool = False
    duple_check: bool = False

    runner: Pair[str] = (ALL, ALL)
    goal: Pair[Region] = (NOWHERE, NOWHERE)
    runners_needed: int = 1
    full_goal_wins: bool = False
    goal_reply: bool = False
    goal_safe: bool = False

    connectors: Types = frozenset({ALL})
    in_a_row: int = 0
    in_a_square: int = 0
    in_a_line: int = 0
    near_shore: Pair[Region] = (NOWHERE, NOWHERE)
    far_shore: Pair[Region] = (NOWHERE, NOWHERE)
    along_ranks: bool = True
    along_files: bool = True
    along_diagonals: bool = True
    connection: str = "win"

    # These are refused unless they stay off.
    two_boards: bool = False
    promotes_in_place: bool = False
    demotion: bool = False
    drops_upgraded: bool = False
    walling: str = "none"
    wall_zone: Pair[Region] = (EVERYWHERE, EVERYWHERE)
    wall_or_move: bool = False
    gating: bool = False
    gates_from_hand: bool = False
    opening_leaps: bool = False
    no_shuffling: bool = False
    chasing: str = "none"
    mate_by_series: bool = False

    origins: dict[str, Origin] = field(default_factory=dict)  # by field, by type, or by the key of a range
    notes: list[str] = field(default_factory=list)

    def type_of(self, letter: str) -> str | None:
        return next((type for type, own in self.letters.items() if own == letter.lower()), None)

    def remove(self, type: str) -> None:
        self.letters.pop(type, None)
        self.other_letters = {letter: each for letter, each in self.other_letters.items() if each != type}
        self.promotions = (self.promotions[0] - {type}, self.promotions[1] - {type})

    def add(self, type: str, letter: str) -> None:
        """Whatever had the letter goes, even if it is this type: pawns then no longer promote to it."""
        if holder := self.type_of(letter):
            self.remove(holder)
        self.letters[type] = letter.lower()

    def mirrored(self, region: Region) -> Region:
        return frozenset((x, self.ranks + 1 - y) for x, y in region if y <= self.ranks)
