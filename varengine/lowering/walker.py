"""Joins any travel to any captures: one way's walk, with what it takes at each arrival."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from varengine.core.tree import FALSE, TRUE, Const, Expr, Var, all_of, load, ne, not_
from varengine.expressions import groups
from varengine.expressions.scope import Scope
from varengine.lowering.move_rules import CaptureRule, MoveRule
from varengine.primitives.walk import Candidate, Walk


@dataclass
class Victims:
    """What a trip has taken so far, and by which captures."""

    count: Expr
    marks: Expr
    only: Expr | None = None  # the one victim's cell, if there can be no other


class Walker(Walk):
    """Subclasses say what becomes of a victim, and of a finished trip."""

    def __init__(
        self,
        scope: Scope,
        move_rule: MoveRule,
        captures: list[CaptureRule],
        origin: Expr,
        start: Expr,
        taken: Expr = FALSE,
    ) -> None:
        """`taken` counts the victims of earlier legs."""
        self.scope, self.move_rule, self.route, self.captures = scope, move_rule, move_rule.route, captures
        self.origin, self.start, self.taken = origin, start, taken
        self.carries = any(capture_rule.capture.passes for capture_rule in captures)
        self.several = (
            bool(move_rule.legs)
            or taken is not FALSE
            or any(not capture_rule.capture.lands for capture_rule in captures)
        )
        self.carried = Victims(taken, Const(move_rule.travel.mark))

    @abstractmethod
    def seize(self, victims: Victims, cell: Expr) -> None: ...

    @abstractmethod
    def finish(self, candidate: Candidate, victims: Victims, style: str) -> None: ...

    def view(self, candidate: Candidate, victims: Victims) -> Scope:
        """The scope in which a capture's own expressions see the trip."""
        return self.scope

    def qualifies(self, scope: Scope, capture_rule: CaptureRule, cell: Expr) -> Expr:
        """A capture's condition on one victim."""
        return TRUE

    def lender_agrees(self, scope: Scope, capture_rule: CaptureRule) -> Expr:
        return TRUE

    def begin_line(self) -> None:
        if self.carries:
            self.carried = Victims(self.code.var(self.taken), self.code.var(self.move_rule.travel.mark))

    def _is_prey(self, scope: Scope, capture_rule: CaptureRule, cell: Expr) -> Expr:
        own_cell = (
            ne(cell, self.origin)
            if capture_rule.prey.friends or self.scope.world.nobody > len(self.scope.world.players)
            else TRUE
        )
        return all_of(
            groups.selects(self.scope, capture_rule.prey, load("pos", cell)),
            own_cell,
            self.qualifies(scope, capture_rule, cell),
        )

    def _mark(self, victims: Victims, capture_rule: CaptureRule) -> None:
        if isinstance(victims.marks, Var):
            self.code.assign(victims.marks, victims.marks | capture_rule.capture.mark)
        else:
            victims.marks |= capture_rule.capture.mark

    def _for_capture(self, candidate: Candidate, victims: Victims, capture_rule: CaptureRule) -> Candidate:
        def seize(cell: Expr) -> None:
            self.seize(victims, cell)
            self._mark(victims, capture_rule)

        scope = self.view(candidate, victims)
        return replace(candidate, scope=scope, is_prey=partial(self._is_prey, scope, capture_rule), seize=seize)

    def _candidate(self, step: Expr, cell: Expr) -> Candidate:
        return Candidate(
            self.scope, self.start if self.move_rule.legs or self.taken is not FALSE else self.origin, cell, step
        )

    def _victims(self) -> Victims:
        if not self.several:
            return replace(self.carried)
        return Victims(self.code.var(self.carried.count), self.code.var(self.carried.marks))

    def cross(self, step: Expr, cell: Expr, room: Expr = TRUE, crossed: Callable[[], None] = lambda: None) -> None:
        for capture_rule in self.captures:
            if capture_rule.capture.passes:
                candidate = self._for_capture(self._candidate(step, cell), self.carried, capture_rule)
                with self.code.when(
                    all_of(candidate.is_prey(cell), room, self.move_rule.opens(self.scope, capture_rule, step))
                ):
                    capture_rule.capture.take(candidate)
                    crossed()

    def arrive(self, step: Expr, cell: Expr, partner: Expr | None = None, partner_target: Expr = FALSE) -> None:
        if self.move_rule.lands_on_empty:
            candidate = replace(self._candidate(step, cell), partner=partner, partner_target=partner_target)
            self._complete(candidate, self._victims(), self.move_rule.travel.written())

    def meet(self, step: Expr, cell: Expr) -> None:
        for capture_rule in self.captures:
            if capture_rule.capture.lands:
                candidate = self._candidate(step, cell)
                with self.code.when(self._is_prey(self.view(candidate, self.carried), capture_rule, cell)):
                    victims = self._victims()
                    candidate = self._for_capture(candidate, victims, capture_rule)
                    capture_rule.capture.take(candidate)
                    self._mark(victims, capture_rule)
                    self._complete(
                        candidate,
                        victims,
                        self.move_rule.travel.written()
                        if capture_rule.capture.style == "move"
                        else capture_rule.capture.style,
                    )

    def _complete(self, candidate: Candidate, victims: Victims, style: str) -> None:
        for capture_rule in self.captures:
            if candidate.travels and not capture_rule.capture.lands and not capture_rule.capture.passes:
                with self.code.when(self.move_rule.opens(self.scope, capture_rule, candidate.step)):
                    self._take(candidate, victims, capture_rule)
        self.finish(candidate, victims, style)

    def _take(self, candidate: Candidate, victims: Victims, capture_rule: CaptureRule) -> None:
        """A lent capture is given back if its lender's `if` fails."""
        assert isinstance(victims.count, Var) and isinstance(victims.marks, Var)
        guarded = capture_rule.lender is not None and capture_rule.lender.travel.if_ is not None
        before = [self.code.var(part) for part in (victims.count, victims.marks) if guarded]
        capture_rule.capture.take(self._for_capture(candidate, victims, capture_rule))
        if guarded:
            with self.code.when(not_(self.lender_agrees(self.view(candidate, victims), capture_rule))):
                self.code.assign(victims.count, before[0])
                self.code.assign(victims.marks, before[1])
