"""What the runtime stands on: memory, a game's tables and constants, and the hooks that its rules fill in."""

from collections.abc import Callable
from typing import TypeVar

from varengine.core.layout import JOURNAL_SIZE, MAX_LEGS, REGISTERS, STACK_SIZE, VICTIM_COUNT
from varengine.interpreter.evaluate import Cells, holding

F = TypeVar("F", bound=Callable[..., object])

BUCKETS = 4096


def inline(method: F) -> F:
    """Ask the compiler to copy a method into its callers."""
    return method


def working_arrays(constants: dict[str, int]) -> dict[str, int]:
    """The size of each array that play writes to."""
    cells, stride, records = constants["cells"] + 1, constants["stride"], constants["records"]
    return {
        "pos": constants["size"],
        "reg": REGISTERS,
        "seen": 4 * cells,
        "ours": cells + 1,
        "royals": cells,
        "chills": cells,
        "taken": 2 * VICTIM_COUNT + 2,
        "stops": MAX_LEGS + 1,
        "snapshot": constants["size"],
        "buckets": 2 * BUCKETS,
        "stack": STACK_SIZE,
        "queue": STACK_SIZE,
        "notes": records + 1,
        "moves": (records + 1) * stride,
        "journal": JOURNAL_SIZE,
    }


class Machine:
    """A move `m` is the index of its record in `moves`. A list of moves runs from `first` up to `top`."""

    # Memory.
    pos: Cells  # the position
    reg: Cells
    moves: Cells
    notes: Cells  # one number for each move record, for the pass at work
    journal: Cells  # pairs of slot and old value
    stack: Cells  # sets that an effect has evaluated ahead
    queue: Cells  # the cells that spreading sets have found
    taken: Cells  # pairs of cell and piece: the victims of the move being generated
    stops: Cells  # where the chain being generated has stood
    ours: Cells
    royals: Cells
    chills: Cells
    snapshot: Cells
    buckets: Cells
    seen: Cells

    # Tables.
    step_cell: Cells
    step_start: Cells
    step_stop: Cells
    owner_bit: Cells  # by side
    enemies: Cells  # by side
    movable: Cells  # by side
    opponent: Cells  # by side: the next player of another team
    dummy: Cells  # by side: the piece that stands in on an empty cell
    traits: Cells  # by action
    culprit: Cells  # by action: its reason
    passes: Cells  # by kind
    point: Cells  # by cell: its packed coordinates
    cell_at: Cells  # by copy, z, y and x

    # Constants.
    cells: int
    per_copy: int
    width: int
    height: int
    depth: int
    wraps: int  # one bit an axis
    size: int
    stride: int
    records: int
    stops_at: int  # where a record's stops begin
    players: int
    kinds: int
    owners: int
    lasting_bits: int  # the bits of a piece that survive its move
    turn: int
    eliminated: int
    move_number: int
    hands: int
    has_check: int
    plain_safety: int
    hands_capture: int
    any_traits: int
    one_choice: int  # no move makes more than one choice
    allows: int
    preferences: int
    eliminates: int
    settling: int  # the reason to blame if settling never ends

    # Hooks.
    own_moves: Callable[[int, int, int], int]  # cell, us, top: the new top. Nothing is borrowed.
    free_moves: Callable[[int, int, int], int]  # the same, with borrowing
    joint_moves: Callable[[int, int, int], int]  # the same, with pieces that move together
    frozen_moves: Callable[[int, int, int], int]
    side_moves: Callable[[int, int], int]  # us, top: moves of no piece on the board
    frozen: Callable[[int], int]  # cell: what freezes it, or 0
    screen: Callable[[int, int, int, int], int]  # m, us, first, top: whether it passes
    effects: Callable[[int, int], int]  # m, us: whether it stopped at an open choice
    verify: Callable[[int, int, int, int], int]  # the same, once choices are made
    settle_once: Callable[[int], int]  # us
    stated_check: Callable[[int], int]  # us: `CHECKED`, `UNCHECKED`, or 0 if threats to royals decide
    safe: Callable[[int, int, int], int]  # m, us, royals before: whether it passes; the move is made
    own_allow: Callable[[int, int], int]  # m, us: whether it passes
    allow: Callable[[int, int, int, int], int]  # m, us, first, top: whether it passes
    preference: Callable[[int, int, int, int, int], int]  # which, m, us, first, top: its score
    outranked: Callable[[int, int], int]  # which, m: notes why the move goes
    conclude: Callable[[int, int], int]  # m, us: the next side
    eliminate: Callable[[], int]  # whether a player went out
    stopped: Callable[[], int]
    ending: Callable[[], int]  # one more than its index, or 0
    tidy: Callable[[int, int], int]  # first, top: forgets rights that can no longer be used
    may_take: Callable[[int, int], int]  # origin, target: false only if that piece never could
    abort: Callable[[], int]  # does not return

    def holding(self, mask: int) -> list[int]:
        """The cells that hold a bit of `mask`, for a `for` to loop over. The compiler makes that a `Scan`."""
        return holding(self.pos, self.cells, mask)
