"""What the code that generates each kind's moves turns out to do."""

from typing import NamedTuple

from varengine.analysis import calls
from varengine.analysis.reader import CodeReader, Given, Role
from varengine.analysis.summary import BOARD, Summary, Visit, enclosing
from varengine.core.descriptions import MoveDescription
from varengine.core.regions import ConditionsRegion, RecordRegion, RuleRegion, WalkRegion


class GeneratorSummary(NamedTuple):
    move_types: frozenset[int]  # all that it can record
    borrowed_types: frozenset[int]
    with_partner: frozenset[int]  # the types that move a second piece
    unconditional: frozenset[MoveDescription]  # all that the walk of such a move finds is recorded
    joined_by: str | None  # the rule that may make it move together with another piece
    changes_board: bool  # while it generates
    regular: bool  # each of its moves is one of its own, found in the position as it stands
    always_walked: frozenset[MoveDescription]  # the walk of such a move runs for every player, in every position
    may_be_frozen: bool
    reads: frozenset[str]
    calls: frozenset[str]
    scans: bool  # it loops over the pieces


def read_generators(reader: CodeReader) -> list[GeneratorSummary]:
    """By kind. Kind 0 stands for the moves of no piece on the board."""
    generators = [_generator(reader.summary("off_board_moves", Role.US), Summary(), may_be_frozen=False)]
    for kind in reader.world.kind_numbers:
        given = Given(kind=kind)
        free, frozen = (
            reader.summary(hook, Role.CELL, Role.US, given=given) for hook in ("unfrozen_moves", "frozen_moves")
        )
        may_be_frozen = not reader.summary("freezer_of", Role.CELL, given=given).always_returns(0)
        generators.append(_generator(free, frozen, may_be_frozen=may_be_frozen))
    return generators


def has_regular_own_moves(reader: CodeReader, kind: int) -> bool:
    """Whether a kind would be `regular` without the moves that it borrows, and those that it makes with a partner."""
    hooks = ("own_moves", "frozen_moves")
    own, frozen = (reader.summary(hook, Role.CELL, Role.US, given=Given(kind=kind)) for hook in hooks)
    return _generator(own, frozen, may_be_frozen=True).regular


def _generator(free: Summary, frozen: Summary, *, may_be_frozen: bool) -> GeneratorSummary:
    summaries = (free, frozen)
    records = [(record, visit) for summary in summaries for record, visit in summary.regions(RecordRegion)]
    walks = [walk for summary in summaries for walk, _ in summary.regions(WalkRegion)]
    borrowed = {record.move_type for record, visit in records if not _is_own(visit)}
    changes_board = any(BOARD in summary.written_parts() for summary in summaries)
    stores = (store for summary in summaries for store in summary.stores if store.part == "moves")
    edits_moves = any(enclosing(store.path, RecordRegion) is None for store in stores) or any(
        summary.calls & calls.EDIT_MOVES or summary.calls - calls.KNOWN for summary in summaries
    )
    # A chain lifts its piece off the board, but nothing relies on the lines of a chain.
    lifts_piece = any(walk.move.chained for walk in walks)
    joint = (rule.name for rule, _ in free.regions(RuleRegion) if rule.key == "together")
    return GeneratorSummary(
        move_types=frozenset(record.move_type for record, _ in records),
        borrowed_types=frozenset(borrowed),
        with_partner=frozenset(record.move_type for record, _ in records if record.has_partner),
        unconditional=frozenset(walk.move for walk, visit in free.regions(WalkRegion) if _records_all(visit)),
        joined_by=next(joint, None),
        changes_board=changes_board,
        regular=not borrowed and not edits_moves and (lifts_piece or not changes_board),
        always_walked=frozenset(walk.move for walk, visit in free.regions(WalkRegion) if visit.certain),
        may_be_frozen=may_be_frozen,
        reads=frozenset(free.reads | frozen.reads),
        calls=frozenset(free.calls | frozen.calls),
        scans=bool(free.scans or frozen.scans),
    )


def _is_own(record: Visit) -> bool:
    walk = enclosing(record.path, WalkRegion)
    return walk is not None and not walk.borrowed


def _records_all(walk: Visit) -> bool:
    """Whether a walk always runs, and nothing stands between finding a move and recording it."""
    return walk.certain and all(
        isinstance(found.region, ConditionsRegion)
        and any(isinstance(inner.region, RecordRegion) and inner.certain for inner in found.inner)
        for found in walk.inner
    )
