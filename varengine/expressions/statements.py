"""Effects as a file writes them: calls, and mappings that add `if`, `for`, `choose` and `set`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from varengine.core.regions import LoopRegion, SetRegion
from varengine.core.state import State
from varengine.core.tree import TRUE, Const, Expr, register
from varengine.diagnostics import Report, canonical, did_you_mean, fault
from varengine.expressions import arithmetic, groups, variables
from varengine.expressions.effects import for_each, perform, stored
from varengine.expressions.lower import condition, lower
from varengine.expressions.registry import EFFECTS, Phase
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import CONDITION, RESERVED, VALUE, Expression, ExpressionShape, Term
from varengine.expressions.types import (
    as_group,
    as_item,
    as_truth,
    convert,
    from_parts,
    is_fixed,
    is_single,
    mismatch,
    parts,
)
from varengine.expressions.values import Group, Value
from varengine.syntax.about import about_key
from varengine.syntax.nodes import Mapping, Node, Scalar
from varengine.syntax.schemas import TEXTUAL, Definitions, Schema
from varengine.syntax.sections import Section, Spec, key, with_keys
from varengine.syntax.shapes import FLAG, ForwardShape, Keyed, Many

BINDING = ExpressionShape("`NAME in SET`, perhaps with `if CONDITION`")
EFFECT_LIST: "Many[Effect]" = Many(ForwardShape("an effect", lambda: EFFECT))


@with_keys
class Effect(Spec):
    if_: Expression | None = key(
        CONDITION, None, "Only if this holds. With `for`, it is asked of each member.", "captures"
    )
    for_: Expression | None = key(BINDING, None, "Once for each member of a set.", "v in victims")
    let: dict[Scalar, Expression] = key(
        Keyed(VALUE), {}, "Names for values, which are worked out once, after `for` and before `if`.", "{goal: from}"
    )
    choose: Expression | None = key(
        BINDING,
        None,
        "The player picks a member, and each pick is a move. With nothing to pick, there is no move.",
        "k in kinds",
    )
    optional: bool = key(FLAG, False, "The player may also decline to `choose`.", "true")
    call: Expression | None = None
    do: "tuple[Effect, ...]" = key(EFFECT_LIST, (), "The effects themselves.", "remove(mover)")
    set: dict[Scalar, Expression] = key(
        Keyed(VALUE, "state"), {}, "New values for state, all worked out first.", "{us.taken: us.taken + 1}"
    )
    else_: "tuple[Effect, ...]" = key(EFFECT_LIST, (), "What happens if the `if` fails.", "remove(mover)")
    cases: "tuple[Effect, ...]" = key(
        EFFECT_LIST,
        (),
        "In place of `do` and `set`: only the first of these effects whose `if` holds happens. The last needs none.",
        "[{if: captures, do: remove(mover)}, block(vacated)]",
    )
    about: Scalar | None = about_key("this effect", "The piece then leaves the board.")

    def check(self) -> None:
        if not self.places.keys() & {"do", "set", "cases"}:
            raise fault("missing-key", "this effect does nothing", self.span, "add `do`, `set` or `cases`")
        if "cases" in self.places and self.places.keys() & {"do", "set"}:
            raise fault("bad-cases", "`cases` stands in place of `do` and `set`", self.span, "make two effects of it")
        for case in self.cases:
            if case.places.keys() & {"for", "else"}:
                raise fault("bad-cases", "a case cannot have `for` or `else`", case.span, "put that under its `do`")
            if case is not self.cases[-1] and "if" not in case.places:
                raise fault("bad-cases", "only the last case may go without an `if`", case.span)
        for name in self.let:
            if canonical(name.text) in RESERVED or not re.fullmatch(r"[^\W\d]\w*", canonical(name.text)):
                hint = "use letters, digits, spaces and hyphens, and no word of the language"
                raise fault("bad-name", f"`{name.text[:80]}` cannot be the name of a value", name.span, hint)
        if "else" in self.places and "if" not in self.places:
            raise fault("missing-key", "`else` needs an `if`", self.where("else"))

    def walk(self) -> Iterator["Effect"]:
        """This effect, and all that are within it."""
        yield self
        for inner in (*self.do, *self.cases, *self.else_):
            yield from inner.walk()


class _EffectShape(Section[Effect]):
    def read(self, node: Node, report: Report) -> Effect:
        if isinstance(node, Mapping):
            return super().read(node, report)
        return Effect(span=node.span, call=Expression(self.scalar(node)))

    def schema(self, definitions: Definitions) -> Schema:
        return {"anyOf": [self.mapping_schema(definitions), TEXTUAL]}


def _call_hint(name: str) -> str:
    if name == "then":
        return "did you mean `do`?"
    return f"write `do: {EFFECTS[name].example}`" if name in EFFECTS else ""


EFFECT: Section[Effect] = _EffectShape(Effect, "an effect", short="if", hint=_call_hint)


def run(scope: Scope, effects: tuple[Effect, ...]) -> None:
    """Lower a list of effects."""
    for effect in effects:
        if effect.call:
            perform(scope, scope.vocabulary.parse(effect.call))
        elif effect.for_:
            _loop(scope, effect, _binding(scope, effect.for_))
        else:
            _guarded(scope, effect)


class _Binding(NamedTuple):
    """`NAME in SET`."""

    name: str
    domain: Group
    region: LoopRegion


def _loop(scope: Scope, effect: Effect, binding: _Binding) -> None:
    def visit(member: Value) -> None:
        inner = scope.bind(**{binding.name: member})
        with scope.code.region(binding.region):
            _guarded(replace(inner, victim=member) if binding.region.over == "victims" else inner, effect)

    for_each(scope, binding.domain, visit)


def _binding(scope: Scope, expression: Expression) -> _Binding:
    term = scope.vocabulary.parse(expression)
    term, *tests = term.args if term.op == "filtered" else (term,)
    if term.op != "compare" or len(term.args) != 3 or term.args[0].op != "name" or term.args[1].text != "in":
        raise fault("bad-expression", "the form here is `NAME in SET`", term.span, "for example `v in victims`")
    domain = as_group(scope, lower(scope, term.args[2]), None, term.args[2])
    if domain.item == "move":
        raise mismatch(domain, "cells", term.args[2], "pick an attribute: `{m.to for m in ...}`")
    name = term.args[0].text
    is_victims = scope.move is not None and domain is scope.move.victims
    over = "victims" if is_victims else "one" if domain.at_most_one else "many"
    for test in tests:

        def passes(member: Value, test: Term = test) -> Expr:
            inner = scope.bind(**{name: member})
            return as_truth(inner, lower(inner, test), test)

        domain = groups.where(scope, domain, passes)
    return _Binding(name, domain, LoopRegion(over, term.args[2].quoted))


@contextmanager
def _freeing_stack(scope: Scope, effects: tuple[Effect, ...]) -> Iterator[None]:
    """Give back the memory of the sets that the `let` of these effects stores."""
    start = scope.code.let(register("stack_top")) if any(effect.let for effect in effects) else None
    yield
    if start:
        scope.code.set_register("stack_top", start)


def _with_lets(scope: Scope, effect: Effect) -> Scope:
    """Each name keeps its value, whatever the effects then do. It may use the names before it."""
    for name, expression in effect.let.items():
        term = scope.vocabulary.parse(expression)
        value = lower(scope, term)
        if value.type in ("move", "moves"):
            raise mismatch(value, "cells", term, "pick an attribute: `{m.to for m in ...}`")
        if isinstance(value, Group) and not is_fixed(value):
            value = stored(scope, value)
        elif is_single(value) and not is_fixed(value):
            value = from_parts(value.type, [scope.code.let(part) for part in parts(value)])
        scope = scope.bind(**{canonical(name.text): value})
    return scope


def _guarded(scope: Scope, effect: Effect) -> None:
    with _freeing_stack(scope, (effect,)):
        scope = _with_lets(scope, effect)
        with scope.code.collect() as otherwise:
            run(scope, effect.else_)
        with scope.code.when(condition(scope, effect.if_) if effect.if_ else TRUE, otherwise):
            _with_choice(scope, effect)


def _first_case(scope: Scope, cases: tuple[Effect, ...]) -> None:
    with _freeing_stack(scope, cases), scope.code.block() as done:
        for case in cases:
            inner = _with_lets(scope, case)
            with scope.code.when(condition(inner, case.if_) if case.if_ else TRUE):
                if case.call:
                    run(inner, (case,))
                else:
                    _with_choice(inner, case)
                scope.code.leave(done)


def _with_choice(scope: Scope, effect: Effect) -> None:
    if not effect.choose:
        _body(scope, effect)
        return
    if scope.phase != Phase.EFFECT or not scope.chooser:
        raise fault("asked-too-early", f"nobody can `choose` in {scope.phase.value}", effect.where("choose"))
    name, domain, _ = _binding(scope, effect.choose)
    scope.chooser(scope, domain, Const(effect.optional), lambda chosen: _body(scope.bind(**{name: chosen}), effect))


def _body(scope: Scope, effect: Effect) -> None:
    run(scope, effect.do)
    _first_case(scope, effect.cases)
    writes = []
    for target, source in effect.set.items():
        state, holder = _target(scope, target)
        wanted = state.type if state.is_set else variables.type_of(state)
        term = scope.vocabulary.parse(source)
        value = lower(scope, term)
        value = arithmetic.without_overflow(value) if wanted == "number" else value
        slot_values = variables.prepare(scope, state, convert(scope, value, wanted, term))
        writes.append((target.text, state, scope.code.let(groups.identity(holder)), slot_values))
    for text, state, cell_or_side, slot_values in writes:
        with scope.code.region(SetRegion(text, state.name)):
            variables.write(scope, state, cell_or_side, slot_values)


def _target(scope: Scope, target: Scalar) -> tuple[State, Value]:
    """The state that a key of `set` names, and the side or piece that holds it."""
    term, states = scope.vocabulary.parse(Expression(target)), scope.world.states
    name = term.args[-1] if term.op in ("name", "attribute") else term
    if name.op != "NAME" or name.text not in states:
        hint = did_you_mean(name.text, states) or "declare it under `state`"
        hint = {"kind": "use `become`", "owner": "use `convert`", "cell": "use `shift`"}.get(name.text, hint)
        raise fault("unknown-state", f"no state is named {name.quoted}", name.span, hint)
    state = states[name.text]
    if term.op == "name":
        return state, variables.default_holder(scope, state, term)
    if state.per == "game":
        raise fault("no-holder", f"`{state.name}` belongs to the game", term.span, f"write `{state.name}` alone")
    holder = as_item(scope, lower(scope, term.args[0]), "side" if state.per == "player" else "piece", term.args[0])
    return state, holder
