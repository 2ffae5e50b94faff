"""Writes the code that finds a way's moves and records them, chains included."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from varengine.core import layout
from varengine.core.tree import (
    FALSE,
    TRUE,
    Const,
    Expr,
    Note,
    Var,
    all_of,
    any_of,
    call,
    cond,
    eq,
    load,
    lt,
    ne,
    not_,
    op,
)
from varengine.expressions import groups, records
from varengine.expressions.lower import condition
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Move, Piece, cell
from varengine.lowering.conditions import early_requirements, needs_screen
from varengine.lowering.context import Context
from varengine.lowering.effects import may_split
from varengine.lowering.move_rules import CaptureRule, MoveRule
from varengine.lowering.walker import Victims, Walker
from varengine.primitives.walk import Candidate


@dataclass(frozen=True)
class Mover:
    """Whose moves are being found, and the end of the list that they go to."""

    origin: Expr
    start: Expr
    piece: Expr
    kind: int  # 0 if it is not known until play
    us: Expr
    top: Var
    only: Expr = FALSE  # ONLY_MOVES or ONLY_CAPTURES, when borrowing


@dataclass(frozen=True)
class Chain:
    """The legs made so far."""

    after: MoveRule
    legs: Expr
    taken: Expr
    marks: Expr
    step: Expr


ONLY_MOVES, ONLY_CAPTURES = 1, 2


def generate(context: Context, move_rule: MoveRule, mover: Mover, chain: Chain | None = None) -> None:
    code = context.code
    walker = _Generator(context, move_rule, mover, chain)
    with context.report.catching(), code.when(move_rule.rule.binds_side(walker.scope)):
        if chain or not move_rule.legs:
            move_rule.travel.walk(walker)
            return
        # In a chain the piece has left its origin, and may come back to it.
        mark = code.let(load("reg", layout.JOURNAL))
        code.run("write", mover.origin, 0)
        move_rule.travel.walk(walker)
        code.run("undo", mark)


class _Generator(Walker):
    def __init__(self, context: Context, move_rule: MoveRule, mover: Mover, chain: Chain | None) -> None:
        scope = context.scope(Phase.MOVE, mover.us)
        super().__init__(
            scope,
            move_rule,
            [*move_rule.captures, *move_rule.imitated_captures],
            mover.origin,
            mover.start,
            chain.taken if chain else FALSE,
        )
        self.context, self.who, self.chain, self.mover = context, mover, chain, mover.piece
        self.first, self.last = move_rule.bounds(scope, mover.start, mover.piece)
        self.reason = context.reason(move_rule.rule, "move", move_rule.travel.span)

    def seize(self, victims: Victims, at: Expr) -> None:
        if isinstance(victims.count, Var):
            self.code.assign(victims.count, call("take", victims.count, at, load("pos", at), self.reason))
        else:
            victims.count, victims.only = TRUE, at

    def _draft(self, candidate: Candidate, taken_so_far: Victims, move_type: Expr = FALSE) -> Move:
        victims = records.pairs(self.scope, "taken", 0, taken_so_far.count) if self.several else groups.empty("piece")
        if taken_so_far.only:
            victims = replace(groups.single(self.scope, groups.piece_at(taken_so_far.only)), size=TRUE)
        path = (
            records.cells(self.scope, "stops", 0, self.chain.legs)
            if self.chain
            else records.passed(self.scope, candidate.step)
        )
        mover = Piece(candidate.origin, self.mover, self.who.kind)
        partner = candidate.partner or FALSE
        return Move(
            self.scope.us,
            candidate.origin,
            candidate.target,
            mover,
            victims,
            path,
            move_type,
            taken_so_far.marks,
            candidate.step,
            partner,
            candidate.partner_target,
        )

    def view(self, candidate: Candidate, victims: Victims) -> Scope:
        return replace(self.scope, move=self._draft(candidate, victims))

    def qualifies(self, scope: Scope, capture_rule: CaptureRule, at: Expr) -> Expr:
        return (
            condition(scope.bind(victim=groups.piece_at(at)), capture_rule.capture.if_)
            if capture_rule.capture.if_
            else TRUE
        )

    def lender_agrees(self, scope: Scope, capture_rule: CaptureRule) -> Expr:
        assert capture_rule.lender and capture_rule.lender.travel.if_
        return condition(scope, capture_rule.lender.travel.if_)

    @contextmanager
    def _passing(self, tests: Iterable[tuple[Expr, int]], target: Expr) -> Iterator[None]:
        """Go on only if each test holds, and else note the reason of the one that failed."""
        with self.code.block() as failed:
            for test, reason in tests:
                with self.code.when(not_(test)):
                    self.code.add(Note(reason, self.origin, target))
                    self.code.leave(failed)
            yield

    def finish(self, candidate: Candidate, victims: Victims, style: str) -> None:
        move_rule, context, chain = self.move_rule, self.context, self.chain
        own_marks = sum({capture_rule.capture.mark for capture_rule in move_rule.captures})
        takes = victims.marks & sum({capture_rule.capture.mark for capture_rule in self.captures})
        wanted = ne(self.who.only, cond(takes, ONLY_MOVES, ONLY_CAPTURES)) if move_rule.borrowed else TRUE
        # So that every chain ends, a leg that takes nothing may revisit a cell only after a capture, under `legs`.
        fresh: Expr = TRUE
        if chain:
            limit = chain.after.travel.again and chain.after.travel.again.legs
            bounded = limit and limit.high <= layout.MAX_LEGS
            revisits = groups.contains(self.scope, self._draft(candidate, victims).path, cell(candidate.target))
            fresh = any_of(victims.count if bounded else takes, not_(revisits))
        with self.code.when(all_of(victims.marks & own_marks if move_rule.must_take else TRUE, wanted, fresh)):
            move_type = Const(context.move_type(move_rule, style))
            scope = replace(self.scope, move=self._draft(candidate, victims, move_type))
            if chain:
                scope = scope.bind(previous=Atom("direction", load("step_heading", chain.step)))
            again = chain.after.travel.again if chain else None
            tests = [test for test in (move_rule.travel.if_, again and again.if_) if test]
            reasons = [context.reason(move_rule.rule, "if", test.span) for test in tests]
            with self._passing(
                zip([context.condition(scope, t) for t in tests], reasons, strict=True), candidate.target
            ):
                self._go_on(candidate, victims, move_type)

    def _go_on(self, candidate: Candidate, victims: Victims, move_type: Expr) -> None:
        """Record the move, and those that continue it."""
        code, top, chain = self.code, self.who.top, self.chain
        if not (again := self.move_rule.travel.again):
            self._record(candidate, victims, move_type)
            return
        legs = chain.legs if chain else FALSE
        before, mark = code.var(top), code.let(load("reg", layout.JOURNAL))
        with code.when(lt(legs + 1, again.legs.high) if again.legs else TRUE):
            with code.when(eq(legs, layout.MAX_LEGS)):
                code.run("fail", layout.TOO_MANY_LEGS, self.reason)
            code.store("stops", legs, candidate.origin)
            with code.counting(self.taken, victims.count) as index:
                code.run("write", load("taken", index * 2), layout.WALL if again.victims == "stay" else 0)
            marks = victims.marks | (chain.marks if chain else 0)
            who = self.who
            arguments = (
                who.origin,
                candidate.target,
                who.piece,
                who.us,
                top,
                who.only,
                legs + 1,
                victims.count,
                marks,
                candidate.step,
            )
            code.assign(top, call(self._legs_function(), *arguments))
            code.run("undo", mark)
        long_enough = not_(lt(legs + 1, again.legs.low)) if again.legs and again.legs.low > 1 else TRUE
        with code.when(all_of(long_enough, eq(top, before) if again.must else TRUE)):
            self._record(candidate, victims, move_type)

    def _legs_function(self) -> str:
        context, move_rule, kind = self.context, self.move_rule, self.who.kind

        def write(origin: Var, start: Var, piece: Var, us: Var, top: Var, only: Var, *chain: Var) -> Expr:
            for leg in move_rule.legs:
                generate(context, leg, Mover(origin, start, piece, kind, us, top, only), Chain(move_rule, *chain))
            return top

        return context.helper(move_rule, 10, write)

    def _record(self, candidate: Candidate, victims: Victims, move_type: Expr) -> None:
        marks = victims.marks | (self.chain.marks if self.chain else 0)
        move = self._draft(replace(candidate, origin=self.origin), replace(victims, marks=marks), move_type)
        scope = replace(self.scope, move=move)
        with self._passing(early_requirements(self.context, scope, self.move_rule), move.target):
            self._store(scope, move, candidate, victims)

    def _store(self, scope: Scope, move: Move, candidate: Candidate, victims: Victims) -> None:
        code, world, top = self.code, scope.world, self.who.top

        def put(offset: Expr | int, value: Expr) -> None:
            code.store("moves", top + offset, value)

        with code.when(op(">=", top, world.records * world.stride)):
            code.run("fail", layout.TOO_MANY_MOVES, self.reason)
        splits = code.let(may_split(self.context, scope, self.move_rule))
        for needed, later_pass in (
            (splits, layout.SPLIT),
            (needs_screen(self.context, scope, self.move_rule), layout.SCREEN),
        ):
            with code.when(needed):
                code.store("reg", layout.PENDING, load("reg", layout.PENDING) | later_pass)
        flags = move.flags | victims.count | cond(splits, layout.MAY_SPLIT, 0)
        put(layout.MOVE_TYPE, move.move_type)
        put(layout.FLAGS, flags | (layout.PAIRED if candidate.partner else 0) | (layout.CHAINED if self.chain else 0))
        put(layout.FROM, move.origin)
        put(layout.TO, move.target)
        put(layout.MOVER, self.mover)
        put(layout.STEP, move.step)
        if candidate.partner:
            put(layout.PARTNER, candidate.partner)
            put(layout.PARTNER_TO, candidate.partner_target)
        if victims.only:
            put(layout.VICTIMS, victims.only)
            put(layout.VICTIMS + 1, load("pos", victims.only))
        elif self.several:
            with code.when(victims.count):
                code.run("attach", top, victims.count)
        if self.chain:
            put(layout.STOP_COUNT, self.chain.legs + 1)
            with code.counting(0, self.chain.legs) as index:
                put(index + world.stops_at, load("stops", index))
            put(self.chain.legs + world.stops_at, candidate.origin)
        code.assign(top, top + world.stride)
