"""Decides what the index of attackers can show of each kind's captures, and which of its answers are final."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from varengine.analysis import calls
from varengine.analysis.generators import GeneratorSummary
from varengine.analysis.move_types import Behaviour
from varengine.analysis.probes import LoweredAttack
from varengine.analysis.reader import CodeReader
from varengine.analysis.summary import BOARD, Summary
from varengine.core.attackers import Attack, build_index, remembered_reach
from varengine.core.descriptions import CaptureDescription
from varengine.core.frozen import FrozenDict


class Attackers:
    """`index.attacks` has one attack for each of `lowered`."""

    def __init__(
        self,
        reader: CodeReader,
        generators: Sequence[GeneratorSummary],
        behaviours: Mapping[int, Sequence[Behaviour]],
        lowered: Sequence[LoweredAttack],
    ) -> None:
        """`behaviours` are by move type."""
        self.reader, self.rules, self.world = reader, reader.rules, reader.world
        self.generators, self.behaviours, self.lowered = generators, behaviours, lowered
        self.reach_of = remembered_reach(self.world.grid)
        unindexed, royals = self._unindexed_prey(), self.world.royal_kinds
        attacks = []
        for each in lowered:
            if not each.attack.probe or unindexed[each.attack.kind] & royals:
                attacks.append(each.attack._replace(probe=""))
            else:
                attacks.append(each.attack._replace(exact=self._is_exact(each)))
        with_prey = FrozenDict({kind: prey for kind, prey in unindexed.items() if prey})
        self.index = build_index(self.world, attacks, with_prey, self.reach_of)

    def captures_without_area(self) -> list[tuple[int, CaptureDescription]]:
        """Each capture that might take on a cell that its area does not show, with the kind that has it."""
        on_board = (move for move in self.rules.moves if move.on_board and not move.route.is_empty)
        return [
            (move.kind, capture)
            for move in on_board
            for capture in move.captures
            if capture.max_victims and not move.is_local(capture)
        ]

    def read_board_alone(self) -> bool:
        """Whether the code that finds pseudo-legal moves reads no part of the position but the cells."""
        hooks = ["freezer_of", "late_require", "final_require"]
        if any(behaviour.may_choose for behaviours in self.behaviours.values() for behaviour in behaviours):
            hooks.append("effects")
        codes: list[GeneratorSummary | Summary] = [*self.generators, *map(self.reader.summary, hooks)]
        other_parts = set(self.reader.parts) - {BOARD}
        harmless = calls.PURE | calls.BOOKKEEPING | calls.EDIT_MOVES | calls.WRITE_CELL
        return all(other_parts.isdisjoint(code.reads) and code.calls <= harmless for code in codes)

    def _unindexed_prey(self) -> dict[int, frozenset[int]]:
        """By kind, the kinds whose capture the index or its probes may miss."""
        unindexed: dict[int, frozenset[int]] = defaultdict(frozenset)
        for kind in self.world.kind_numbers:
            if not self.generators[kind].regular:
                unindexed[kind] = frozenset(self.world.kind_numbers)
        for kind, capture in self.captures_without_area():
            unindexed[kind] |= capture.prey
        for each in self.lowered:
            if each.attack.probe and not self._can_track(each.attack):
                unindexed[each.attack.kind] |= self.world.royal_kinds
        return unindexed

    def _can_track(self, attack: Attack) -> bool:
        """Whether a probe reads nothing but single cells."""
        probe = self.reader.summary(attack.probe)
        return probe.reads <= {BOARD} and probe.calls <= calls.PURE and not (probe.helpers or probe.scans)

    def _is_exact(self, lowered: LoweredAttack) -> bool:
        """Whether a probe's yes is final: nothing but the cells of the line can stop the capture."""
        generator = self.generators[lowered.attack.kind]
        move_types = (n for n in generator.move_types if self.rules.move_types[n].description is lowered.move)
        return (
            lowered.attack.blockable
            and lowered.faithful
            and lowered.move in generator.unconditional
            and not generator.may_be_frozen
            and not any(behaviour.may_be_refused for number in move_types for behaviour in self.behaviours[number])
        )
