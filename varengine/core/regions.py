"""Labels that lowering puts on blocks of code, so that the analysis can tell what a write or a test belongs to.

Code outside every region is still analysed. It only gets the most cautious reading.
"""

from typing import NamedTuple

from varengine.core.descriptions import MoveDescription
from varengine.core.tree import Expr
from varengine.diagnostics import Span


class WalkInputs(NamedTuple):
    """The variables, or constants, that the walk of a piece's own move needs. It changes only `top`."""

    origin: Expr
    piece: Expr
    us: Expr
    top: Expr
    first_step: Expr
    end_step: Expr


class WalkRegion(NamedTuple):
    """The walk along the lines of one move rule. The probe of that rule shares this code."""

    move: MoveDescription
    borrowed: bool  # another kind, or a piece on another cell, makes the move
    inputs: WalkInputs


class ConditionsRegion(NamedTuple):
    """From where a walk has found a move to where it is recorded. The probe leaves this code out."""

    move_type: int
    capture: int | None  # the index in `MoveDescription.captures` of the capture that makes it a move of its own
    # The FLAGS of its record if it is a *plain* move, or None if it never is. Such a move takes either nothing, or
    # only the piece that it replaces. It has no partner, unless it castles.
    plain_flags: int | None
    # What the code here reads of the move.
    target: Expr
    victim_count: Expr
    move_flags: Expr


class SiblingRegion(NamedTuple):
    """The body of a loop over `siblings`."""

    record: Expr  # the variable that has the other move


class NeighbourRegion(NamedTuple):
    """The body of a loop over a fixed set of cells that is looked up by a cell, such as `around(to)`."""

    centre: Expr
    member: Expr  # the variable that has the cell at hand
    # Two tables: where the set of each centre begins, and the members of all the sets.
    starts: str
    members: str


class RecordRegion(NamedTuple):
    """Writes a move record."""

    move_type: int
    has_partner: bool


class RuleRegion(NamedTuple):
    """The code of one key of a rule or a piece, such as `after`."""

    name: str
    key: str


class PromotionRegion(NamedTuple):
    """The mover's own promotion, which only moves with `MAY_CHOOSE` or a choice reach."""


class ChoiceRegion(NamedTuple):
    """Replaces a move with one move for each option."""

    may_be_empty: bool


class LoopRegion(NamedTuple):
    """The body of an effect's `for`."""

    over: str  # victims, one or many
    quoted: str


class EffectRegion(NamedTuple):
    """One call of an effect, such as `put(pawn, from)`."""

    word: str
    quoted_arguments: tuple[str, ...]
    span: Span


class AdditionRegion(NamedTuple):
    """Within an effect, fills empty cells and changes nothing else."""

    where: str  # vacated, one or many
    argument: int  # which of the effect's arguments gives the cells
    adds: str  # a hole, a victim or a piece


class SetRegion(NamedTuple):
    """One entry of an effect's `set`."""

    target: str
    state: str
