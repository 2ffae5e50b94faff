"""What the hooks that judge and make a move turn out to do, for each type of move."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from varengine.analysis.generators import GeneratorSummary
from varengine.analysis.reader import AbstractValue, CodeReader, Given, Role, WithoutBits
from varengine.analysis.summary import BOARD, Summary, enclosing
from varengine.core.regions import ChoiceRegion, PromotionRegion

# A hook is read for each type of move and kind of mover, unless that could take more than so many nodes in all.
MAX_NODES_READ = 2_000_000


class MoveCase(NamedTuple):
    """The moves of one type by one kind, or those of them with certain FLAGS."""

    move_type: int
    kind: int
    flags: int | WithoutBits | None = None


class Behaviour(NamedTuple):
    """Of the moves of one case."""

    move_type: int
    kind: int
    effects: Summary
    may_fail_late_require: bool
    may_fail_final_require: bool
    may_fail_own_allow: bool
    safe_without_check: bool  # it is safe if it leaves no check and loses no royal
    unsafe_in_check: bool  # it is unsafe if it leaves check
    keeps_royals: bool  # it is unsafe if it loses a royal

    @property
    def follows_check(self) -> bool:
        return self.safe_without_check and self.unsafe_in_check

    @property
    def may_fail(self) -> bool:
        """Whether its effects may raise an error, such as an overflow."""
        return "fail" in self.effects.calls

    @property
    def changes_cells(self) -> bool:
        """Beyond the move's own, and promotion aside."""
        writes = (write for write in self.effects.writes if write.part == BOARD)
        return any(enclosing(write.path, PromotionRegion) is None for write in writes)

    @property
    def only_removes_neighbours(self) -> bool:
        """Whether all that it changes on the board is to empty its target, and cells that are looked up by that."""
        return all(write.removes_neighbour for write in self.effects.writes if write.part == BOARD)

    @property
    def may_choose(self) -> bool:
        return "add_option" in self.effects.calls

    @property
    def may_choose_beyond_promotion(self) -> bool:
        choices = self.effects.regions(ChoiceRegion)
        return any(enclosing(visit.path, PromotionRegion) is None for _, visit in choices)

    @property
    def may_be_refused(self) -> bool:
        """Whether such a move, once recorded, may turn out not to exist."""
        stops = (enclosing(result.path[::-1], ChoiceRegion) for result in self.effects.results if result.value != 0)
        lacks_options = any(choice is None or choice.may_be_empty for choice in stops)
        return self.may_fail_late_require or self.may_fail_final_require or lacks_options


def every_case(reader: CodeReader, generators: Sequence[GeneratorSummary]) -> list[MoveCase]:
    cases = {(number, move_type.kind) for number, move_type in enumerate(reader.rules.move_types)}
    cases |= {(number, kind) for kind, generator in enumerate(generators) for number in generator.borrowed_types}
    return [MoveCase(number, kind) for number, kind in sorted(cases)]


def read_hook(
    reader: CodeReader,
    hook: str,
    cases: Sequence[MoveCase],
    answers: Mapping[str, int] = {},
    args: tuple[AbstractValue, ...] = (Role.MOVE, Role.US),
) -> list[Summary]:
    """What a hook that is given a move does in each case."""
    if not cases:
        return []
    general = reader.summary(hook, *args, given=Given(answers=answers))
    if "moves" not in general.reads or reader.size(hook) * len(cases) > MAX_NODES_READ:
        return [general] * len(cases)
    givens = (Given(kind, number, answers, flags=flags, is_made=hook == "effects") for number, kind, flags in cases)
    return [reader.summary(hook, *args, given=given) for given in givens]


def read_behaviours(reader: CodeReader, cases: Sequence[MoveCase]) -> list[Behaviour]:
    def read(hook: str, answers: Mapping[str, int] = {}) -> list[Summary]:
        return read_hook(reader, hook, cases, answers)

    effects, own_allow = read("effects"), read("own_allow")
    late, final = read("late_require"), read("final_require")
    unchecked = read("safe", {"in_check": 0, "lost_royal": 0})
    checked = read("safe", {"in_check": 1})
    royal_lost = read("safe", {"in_check": 0, "lost_royal": 1})
    return [
        Behaviour(
            case.move_type,
            case.kind,
            effects[at],
            may_fail_late_require=not late[at].always_returns(1),
            may_fail_final_require=not final[at].always_returns(1),
            may_fail_own_allow=not own_allow[at].always_returns(1),
            safe_without_check=unchecked[at].always_returns(1),
            unsafe_in_check=checked[at].always_returns(0),
            keeps_royals=royal_lost[at].always_returns(0),
        )
        for at, case in enumerate(cases)
    ]
