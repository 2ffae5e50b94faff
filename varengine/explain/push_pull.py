"""Why a piece cannot push or pull another. Each guess is tested by changing one cell and generating again.

It is compiled for the page, so it is written in the subset of Python that runtime/subset.py describes.
"""

from varengine.core.layout import KIND, MOVE_TYPE, PARTNER, PARTNER_TO, ROYAL, TO
from varengine.explain import move_tables as traits
from varengine.explain import templates
from varengine.explain.findings import FindingRows
from varengine.explain.move_tables import MoveTables
from varengine.explain.subjects import Subjects
from varengine.explain.trials import Trials
from varengine.runtime.subset import Component

# By a move's style: the field of its record with the *named* cell, which its text gives after a slash.
_NAMED_FIELDS = {"push": PARTNER_TO, "pull": PARTNER}


class PushPullObstacles(Component):
    def __init__(self, subjects: Subjects, rules: MoveTables, trials: Trials, findings: FindingRows) -> None:
        world = subjects.world
        self.rules, self.trials, self.findings = rules, trials, findings
        self.position, self.slots, self.stride = rules.position, rules.slots, world.stride
        self.named_field = tuple(_NAMED_FIELDS.get(each.style, 0) for each in subjects.game.move_types)
        self.kind_bits = (0, *(world.piece(kind, 0) & (KIND | ROYAL) for kind in world.kind_numbers))
        self.push_condition, self.pull_condition = subjects.push_condition, subjects.pull_condition  # by rule

    def _is_move_to(self, move: int, rule: int, target: int) -> int:
        is_own = self.rules.rule_of_type[self.trials.records[move + MOVE_TYPE]] == rule
        return is_own and self.trials.records[move + TO] == target

    def _arrives(self, rule: int, origin: int, target: int) -> int:
        for move in range(self.stride, self.trials.lone_moves(origin, 0), self.stride):
            if self._is_move_to(move, rule, target):
                return 1
        return 0

    def _count(self, rule: int, origin: int, target: int, named: int) -> int:
        """How many pushes or pulls of a rule end on the target and name a cell. Any cell will do if `named` is 0."""
        count = 0
        for move in range(self.stride, self.trials.lone_moves(origin, 0), self.stride):
            field = self.named_field[self.trials.records[move + MOVE_TYPE]]
            if field and self._is_move_to(move, rule, target):
                count += not named or self.trials.records[move + field] == named
        return count

    def _count_with(self, rule: int, origin: int, target: int, named: int, cell: int, piece: int) -> int:
        """The same with another piece on a cell, or none."""
        checkpoint = self.position.journal_top
        self.position.write(cell, piece)
        count = self._count(rule, origin, target, named)
        self.position.undo(checkpoint)
        return count

    def _other_kind_would_do(self, rule: int, origin: int, target: int, named: int, cell: int) -> int:
        """Whether the move would be found if the piece on a cell were of another kind."""
        rest = self.slots[cell] & ~(KIND | ROYAL)
        for kind in range(1, self.position.kinds):
            if self._count_with(rule, origin, target, named, cell, rest | self.kind_bits[kind]):
                return 1
        return 0

    def _subject(self, rule: int, origin: int, target: int, condition: int) -> int:
        """The capture's own `if`, unless it has none or another condition refuses a move to the target."""
        self.trials.lone_moves(origin, 0)
        return condition if condition and not self.trials.log.has_refused(target) else self.rules.subject[rule]

    def of_named_cell(self, origin: int, target: int, named: int) -> None:
        """A finding if the piece gets to the target by a move that pushes or pulls, but not with the named cell."""
        for rule in range(self.rules.first_of(origin), self.rules.end_of(origin)):
            if self.rules.applies(rule, traits.PUSHES | traits.PULLS) and self._count(rule, origin, target, named):
                return
        for rule in range(self.rules.first_of(origin), self.rules.end_of(origin)):
            if self.slots[target]:
                if self.rules.applies(rule, traits.PUSHES) and self._count(rule, origin, target, 0):
                    self._of_push_to(rule, origin, target, named)
            elif self.rules.applies(rule, traits.PULLS) and self._arrives(rule, origin, target):
                self._of_pull(rule, origin, target, named)

    def _of_push_to(self, rule: int, origin: int, target: int, named: int) -> None:
        template = templates.CANNOT_PUSH_THERE
        if self.slots[named] and named != origin and self._count_with(rule, origin, target, named, named, 0):
            template = templates.PUSH_BLOCKED
        self.findings.add(template, self.rules.subject[rule], origin, named)
        self.findings.name(target)

    def _of_pull(self, rule: int, origin: int, target: int, named: int) -> None:
        subject = self.rules.subject[rule]
        if not self.slots[named] & KIND:
            self.findings.add(templates.NO_PIECE_TO_PULL, subject, origin, named)
            return
        if named != origin and self._other_kind_would_do(rule, origin, target, named, named):
            subject = self._subject(rule, origin, target, self.pull_condition[rule])
        self.findings.add(templates.CANNOT_PULL, subject, origin, target)
        self.findings.name(named)

    def of_push(self, rule: int, origin: int, target: int) -> None:
        """For a rule that reaches the piece on the target, and pushes it nowhere."""
        template = templates.CANNOT_PUSH
        subject = self.rules.subject[rule]
        if self._other_kind_would_do(rule, origin, target, 0, target):
            subject = self._subject(rule, origin, target, self.push_condition[rule])
        elif self._lacks_room(rule, origin, target):
            template = templates.NO_ROOM_TO_PUSH
        self.findings.add(template, subject, origin, target)
        self.findings.name(target)

    def _lacks_room(self, rule: int, origin: int, target: int) -> int:
        """Whether emptying some cell would allow a push to that cell, and to no other."""
        for cell in range(1, self.position.cell_count + 1):
            if self.slots[cell] and cell != origin and cell != target:
                count = self._count_with(rule, origin, target, 0, cell, 0)
                if count and count == self._count_with(rule, origin, target, cell, cell, 0):
                    return 1
        return 0
