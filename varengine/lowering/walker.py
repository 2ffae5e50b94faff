"""Combines any travel with any captures: wherever the travel's walk reaches a cell, this writes the captures' code."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from varengine.core.tree import FALSE, TRUE, Const, Expr, Var, all_of, load, ne, not_
from varengine.expressions import groups
from varengine.expressions.lower import condition
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Value
from varengine.lowering.move_rules import CaptureRule, MoveRule
from varengine.primitives.walk import Candidate, Walk


@dataclass
class Victims:
    """What a candidate has taken so far.

    A field that is a `Var` is updated by the generated code. Any other is an expression that lowering replaces.
    """

    count: Expr
    move_flags: Expr  # the bits of the travel, and of each capture that has taken something
    only_cell: Expr | None = None  # the victim's cell, if the move rule can never have more than one
    made_by: CaptureRule | None = None  # the capture that makes this a move of its own


class Walker(Walk):
    """The walk of one move rule. `generate.py` subclasses it for moves, and `attacks.py` for attack probes."""

    def __init__(
        self,
        scope: Scope,
        move_rule: MoveRule,
        captures: list[CaptureRule],
        origin: Expr,
        start: Expr,
        earlier_victims: Expr = FALSE,
    ) -> None:
        """`start` is where this leg of a chain begins, and `earlier_victims` counts those of the legs before."""
        self.scope, self.move_rule, self.route, self.captures = scope, move_rule, move_rule.route, captures
        self.origin, self.start, self.earlier_victims = origin, start, earlier_victims
        self.in_chain = bool(move_rule.legs) or earlier_victims is not FALSE
        self.takes_on_the_way = any(each.capture.takes_on_the_way for each in captures)
        self.may_take_several = self.in_chain or any(not each.capture.takes_on_target for each in captures)
        self.travel_flag = scope.vocabulary.move_flag_bit(move_rule.travel.move_flag, move_rule.travel.span)
        self.on_the_way = Victims(earlier_victims, Const(self.travel_flag))

    @abstractmethod
    def add_victim(self, victims: Victims, cell: Expr) -> None: ...

    @abstractmethod
    def finish(self, candidate: Candidate, victims: Victims, style: str) -> None:
        """Write the code for a candidate whose victims have all been found."""

    @abstractmethod
    def condition(self, write: Callable[[], Expr]) -> Expr:
        """The code of a condition, which `write` lowers. A probe takes it as true, without calling `write`."""

    def scope_of(self, candidate: Candidate, victims: Victims) -> Scope:
        """The scope in which a capture's own expressions see the move."""
        return self.scope

    def move_flag_bit(self, capture_rule: CaptureRule) -> int:
        return self.scope.vocabulary.move_flag_bit(capture_rule.capture.move_flag, capture_rule.capture.span)

    def begin_line(self) -> None:
        if self.takes_on_the_way:
            self.on_the_way = Victims(self.code.var(self.earlier_victims), self.code.var(self.travel_flag))

    def _is_prey(self, scope: Scope, capture_rule: CaptureRule, cell: Expr) -> Expr:
        """Whether a capture may take what stands on a cell. Every capture asks this of every victim."""
        tests = [groups.selects(self.scope, capture_rule.prey, load("board", cell))]
        if capture_rule.prey.friends or self.scope.world.has_neutral:
            tests.append(ne(cell, self.origin))
        if test := capture_rule.capture.if_:
            tests.append(self.condition(lambda: condition(scope.bind(victim=groups.piece_at(cell)), test)))
        return all_of(*tests)

    def _add_move_flag(self, victims: Victims, capture_rule: CaptureRule) -> None:
        if isinstance(victims.move_flags, Var):
            self.code.assign(victims.move_flags, victims.move_flags | self.move_flag_bit(capture_rule))
        else:
            victims.move_flags |= self.move_flag_bit(capture_rule)

    def _for_capture(self, candidate: Candidate, victims: Victims, capture_rule: CaptureRule) -> Candidate:
        """The candidate as one capture's `take` gets it."""

        def add_victim(cell: Expr) -> None:
            self.add_victim(victims, cell)
            self._add_move_flag(victims, capture_rule)

        scope = self.scope_of(candidate, victims)
        return replace(
            candidate, scope=scope, is_prey=partial(self._is_prey, scope, capture_rule), add_victim=add_victim
        )

    def _candidate(self, step: Expr, cell: Expr) -> Candidate:
        return Candidate(self.scope, self.start if self.in_chain else self.origin, cell, step)

    def _victims_so_far(self) -> Victims:
        """A copy of the victims taken on the way, to which the captures at one target can add."""
        if not self.may_take_several:
            return replace(self.on_the_way)
        return Victims(self.code.var(self.on_the_way.count), self.code.var(self.on_the_way.move_flags))

    def pass_over(self, step: Expr, cell: Expr, room: Expr = TRUE, crossed: Callable[[], None] = lambda: None) -> None:
        for capture_rule in self.captures:
            if capture_rule.capture.takes_on_the_way:
                candidate = self._for_capture(self._candidate(step, cell), self.on_the_way, capture_rule)
                applies = self.move_rule.applies_at(self.scope, capture_rule, step)
                with self.code.when(all_of(candidate.is_prey(cell), room, applies)):
                    capture_rule.capture.take(candidate)
                    crossed()

    def reach_empty(self, step: Expr, cell: Expr, partner: Expr | None = None, partner_target: Expr = FALSE) -> None:
        if self.move_rule.lands_on_empty:
            candidate = replace(self._candidate(step, cell), partner=partner, partner_target=partner_target)
            self._complete(candidate, self._victims_so_far(), self.move_rule.travel.notation_style())
            for capture_rule in self.captures:
                if capture_rule.capture.adds_moves and partner is None:
                    with self.code.when(self.move_rule.applies_at(self.scope, capture_rule, step)):
                        self._take_each_option(candidate, capture_rule)

    def reach_occupied(self, step: Expr, cell: Expr) -> None:
        for capture_rule in self.captures:
            capture = capture_rule.capture
            if capture.takes_on_target:
                candidate = self._candidate(step, cell)
                with self.code.when(self._is_prey(self.scope_of(candidate, self.on_the_way), capture_rule, cell)):
                    self._take_each_option(candidate, capture_rule)

    def _take_each_option(self, candidate: Candidate, capture_rule: CaptureRule) -> None:
        """Write a capture that makes a move of its own: one, or one for each of its options."""
        capture = capture_rule.capture
        style = self.move_rule.travel.notation_style() if capture.style == "move" else capture.style

        def take(option: Value) -> None:
            victims = replace(self._victims_so_far(), made_by=capture_rule)
            chosen = replace(self._for_capture(candidate, victims, capture_rule), option=groups.identity(option))
            capture.take(chosen)
            self._add_move_flag(victims, capture_rule)
            self._complete(chosen, victims, style)

        options = capture.options(self._for_capture(candidate, self.on_the_way, capture_rule))
        if options:
            options.each(take)
        else:
            take(Atom("cell", FALSE))

    def _complete(self, candidate: Candidate, victims: Victims, style: str) -> None:
        """Write the captures that take neither on the target nor on the way, and finish the candidate."""
        for capture_rule in self.captures:
            capture = capture_rule.capture
            if candidate.travels and not (capture.takes_on_target or capture.takes_on_the_way or capture.adds_moves):
                with self.code.when(self.move_rule.applies_at(self.scope, capture_rule, candidate.step)):
                    self._take(candidate, victims, capture_rule)
        self.finish(candidate, victims, style)

    def _take(self, candidate: Candidate, victims: Victims, capture_rule: CaptureRule) -> None:
        """Write one such capture. An imitated one loses its victims if the `if` of the imitated move fails."""
        assert isinstance(victims.count, Var) and isinstance(victims.move_flags, Var)
        test = capture_rule.imitated.travel.if_ if capture_rule.imitated else None
        if test is None:
            capture_rule.capture.take(self._for_capture(candidate, victims, capture_rule))
            return
        count_before, flags_before = self.code.var(victims.count), self.code.var(victims.move_flags)
        capture_rule.capture.take(self._for_capture(candidate, victims, capture_rule))
        with self.code.when(not_(self.condition(lambda: condition(self.scope_of(candidate, victims), test)))):
            self.code.assign(victims.count, count_before)
            self.code.assign(victims.move_flags, flags_before)
