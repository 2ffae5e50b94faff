"""Lowers terms to staged values. `lower` is the dispatcher; this file also has names, calls and comprehensions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from varengine.core.tree import Expr, all_of, known, op
from varengine.core.world import SPENT
from varengine.diagnostics import Diagnostic, VariantError, did_you_mean, fault
from varengine.expressions import groups, last_move, literals, operators, variables
from varengine.expressions.code_size import too_large
from varengine.expressions.kind_maps import KindMap
from varengine.expressions.load_time import members_by_side
from varengine.expressions.registry import (
    ALLOW_PHASES,
    ATTRIBUTES,
    CHECK_PHASES,
    EFFECTS,
    FUNCTIONS,
    NAMES,
    Builtin,
    Phase,
    builtins_named,
)
from varengine.expressions.scope import Macro, Scope
from varengine.expressions.syntax import Expression, Term
from varengine.expressions.types import as_atom, as_group, as_selector, as_truth, convert, is_single, mismatch, parts
from varengine.expressions.values import Atom, Group, Selector, StagedMove, StagedPiece, Value, truth, type_words
from varengine.syntax.nodes import Sequence

MAX_TERMS = 60_000
MAX_EXPANSION_DEPTH = 100
FEW_TERMS = 20  # so few cannot become too much code, and are not measured


def lower(scope: Scope, term: Term) -> Value:
    value = _lower_subject(scope, term)
    if value.type == last_move.NAME:
        hint = "such as `last_move.to`, which is `none` before the first move"
        raise fault("type-mismatch", f"{term.quoted} needs an attribute", term.span, hint)
    return value


def _lower_subject(scope: Scope, term: Term) -> Value:
    """Any term, even one that may stand only before a dot."""
    vocabulary, terms_before = scope.vocabulary, scope.vocabulary.terms_lowered
    vocabulary.terms_lowered += 1
    if vocabulary.terms_lowered > MAX_TERMS or scope.depth > MAX_EXPANSION_DEPTH:
        raise too_large(term.span)
    value = _lower_by_operator(replace(scope, depth=scope.depth + 1), term)
    if vocabulary.terms_lowered - terms_before > FEW_TERMS and is_single(value):
        for part in parts(value):
            vocabulary.code.check_size(part, term.span)
    return value


def _lower_by_operator(scope: Scope, term: Term) -> Value:
    def operand(index: int) -> operators.LoweredTerm:
        return lower(scope, term.args[index]), term.args[index]

    def operands(*indices: int) -> list[operators.LoweredTerm]:
        """Lower several operands and raise all their faults. In a macro, which may expand often, the first stops it."""
        found, faults = [], list[Diagnostic]()
        for index in indices:
            try:
                found.append(operand(index))
            except VariantError as error:
                if scope.expanding or not error.diagnostics:
                    raise
                faults += error.diagnostics
        if faults:
            raise VariantError(faults)
        return found

    match term.op:
        case "name":
            return _name(scope, term)
        case "call":
            return _call(scope, term)
        case "attribute":
            return attribute(scope, _lower_subject(scope, term.args[0]), term.args[1])
        case "comprehension":
            return _comprehension(scope, term.args[0], term.args[1:])
        case "collection":
            items = [(lower(scope, item), item) for item in (term.args[0].args if term.args else ())]
            return operators.combine(scope, "|", items)
        case "conditional":
            # The terms of `A if TEST else B` are in that order.
            return operators.either(scope, as_truth(scope, *operand(1)), operand(0), operand(2))
        case "filtered":
            raise fault("bad-expression", "this `if` needs an `else`", term.span, "or join the two with `and`")
        case "or_" | "and_":
            return operators.and_or(scope, term.op, *operands(0, 1))
        case "not_":
            return operators.negate(scope, *operand(0))
        case "binary":
            return operators.binary(scope, term.args[1].text, *operands(0, 2))
        case "negative":
            value, inner = operand(0)
            type = "direction" if value.type == "direction" else "number"
            return Atom(type, op("-", 0, as_atom(scope, value, type, inner)))
        case "compare":
            tests = []
            for at in range(1, len(term.args), 2):
                name = " ".join(word for token in term.args[at].args for word in token.text.split())
                tests.append(operators.compare(scope, name, *operands(at - 1, at + 1)))
            return truth(all_of(*tests))
        case "interval" | "vector":
            numbers = [as_atom(scope, lower(scope, arg), "number", arg) for arg in term.args]
            return literals.interval(scope, numbers) if term.op == "interval" else literals.vector(scope, numbers, term)
    return literals.READERS[term.op](scope, term)


def value_of(scope: Scope, expression: Expression, wanted: str = "value") -> Any:
    """Lower an expression and convert it to the type `wanted`, as `types.convert` does."""
    term = scope.vocabulary.parse(expression)
    return convert(scope, lower(scope, term), wanted, term)


def atom(scope: Scope, expression: Expression, wanted: str) -> Expr:
    result: Expr = value_of(scope, expression, wanted)
    return result


def condition(scope: Scope, expression: Expression) -> Expr:
    """A list of conditions holds if all of them do."""
    term = scope.vocabulary.parse(expression)
    tests = term.args[0].args if isinstance(expression.node, Sequence) else (term,)
    return all_of(*(as_truth(scope, lower(scope, test), test) for test in tests))


def group(scope: Scope, expression: Expression, item: str) -> Group:
    result: Group = value_of(scope, expression, item + "s")
    return result


def selector(scope: Scope, expression: Expression, *, enemies: bool = True, friends: bool = True) -> Selector:
    term = scope.vocabulary.parse(expression)
    return as_selector(scope, lower(scope, term), term, enemies=enemies, friends=friends)


def fixed_members(scope: Scope, expression: Expression, item: str) -> tuple[frozenset[int], ...]:
    """For each side, the members of a set that does not depend on the position."""
    return members_by_side(scope, lambda inner: group(inner, expression, item), expression.span)


def _check_phase(scope: Scope, found: Builtin, term: Term) -> None:
    if scope.phase not in found.phases:
        places = "; ".join(phase.value for phase in Phase if phase in found.phases)
        if found.phases >= CHECK_PHASES:
            places += ". `observes` can be asked sooner"
        if scope.phase == Phase.EFFECT and found.phases >= ALLOW_PHASES:
            places += ". Effects under `finally` may ask `them.in_check`"
        raise fault(
            "asked-too-early", f"`{found.name}` cannot be used in {scope.phase.value}", term.span, f"it can in {places}"
        )


def _check_not_made(scope: Scope, found: Builtin, move: Value | None, term: Term) -> None:
    """Some keys see a made move, but know who moves next."""
    is_known = Phase.FINALLY in found.phases and scope.following is not None and move is scope.move
    if found.looks_ahead and isinstance(move, StagedMove) and move.made and not is_known:
        hint = "leave `afterwards` out" if scope.phase in ALLOW_PHASES else ""
        raise fault("already-made", f"`{found.name}` looks ahead, and here the move is already made", term.span, hint)


def looks_ahead(scope: Scope, term: Term) -> bool:
    """Whether a term is a built-in name, such as `checks`, that makes the move by itself."""
    is_hidden = term.text in scope.locals or scope.vocabulary.declares(term.text, term.source.span.source)
    return term.op == "name" and not is_hidden and any(each.looks_ahead for each in builtins_named([term.text]))


def _expand(scope: Scope, macro: Macro, args: tuple[Term, ...], term: Term) -> Value:
    if term.text in scope.expanding:
        raise fault("circular", f"`{term.text}` is defined in terms of itself", term.span, "expressions cannot recurse")
    if isinstance(macro.body, KindMap):
        return _look_up(replace(scope, expanding=(*scope.expanding, term.text)), macro.body, args, term)
    if len(args) != len(macro.params):
        form = f"{term.text}({', '.join(macro.params)})" if macro.params else term.text
        raise fault(
            "wrong-arguments", f"`{term.text}` takes {len(macro.params)} arguments", term.span, f"write `{form}`"
        )
    vocabulary, values = scope.vocabulary, {}
    body = vocabulary.parse(macro.body)
    for param, arg in zip(macro.params, args, strict=True):
        before = vocabulary.terms_lowered
        values[param] = lower(scope, arg)
        # An argument is lowered once, but its code is repeated at each use.
        vocabulary.terms_lowered += (vocabulary.terms_lowered - before) * max(0, body.uses(param) - 1)
    inner = replace(scope, locals=scope.locals | values, expanding=(*scope.expanding, term.text))
    return lower(inner, body)


def _look_up(scope: Scope, kind_map: KindMap, args: tuple[Term, ...], term: Term) -> Value:
    """A kind that the map does not have gives `none`, or 0."""
    if len(args) != 1:
        raise fault("wrong-arguments", f"`{term.text}` takes one kind", term.span, f"write `{term.text}(mover)`")
    table, type = dict[int, int](), ""
    for key, written in kind_map.pairs:
        result = scope.vocabulary.parse(Expression(written))
        value = lower(replace(scope, phase=Phase.FIXED, move=None, locals={}), result)
        type = type or ("number" if value.type == "number" else "kind")
        if (constant := known(as_atom(scope, value, type, result))) is None:
            raise fault("not-fixed", f"a map leads to kinds or to numbers, and {result.quoted} is neither", result.span)
        for kind in fixed_members(scope, Expression(key), "kind")[0]:
            if table.setdefault(kind, constant) != constant:
                raise fault("name-clash", f"`{term.text}` has `{scope.world.kinds[kind].words}` twice", key.span)
    kind_asked = as_atom(scope, lower(replace(scope, expanding=scope.expanding[:-1]), args[0]), "kind", args[0])
    values = [table.get(kind, 0) for kind in range(len(scope.world.kinds))]
    return Atom(type, scope.lookups.by_index(values, kind_asked))


def _zone(scope: Scope, term: Term) -> Group:
    vocabulary, name = scope.vocabulary, term.text
    if name in scope.expanding:
        raise fault("circular", f"the zone `{name}` is defined in terms of itself", term.span)
    if name not in vocabulary.fixed_zones:
        inner = replace(scope, expanding=(*scope.expanding, name))
        vocabulary.fixed_zones[name] = fixed_members(inner, vocabulary.zones[name], "cell")
    return groups.fixed(scope, "cell", vocabulary.fixed_zones[name])


def _name(scope: Scope, term: Term) -> Value:
    """Resolve a name. Local names hide declared ones, and those hide built-in ones."""
    vocabulary, name = scope.vocabulary, term.text
    if name in scope.locals:
        return scope.locals[name]
    vocabulary.used.add(name)
    if macro := vocabulary.macro(name, term.source.span.source):
        return _expand(scope, macro, (), term)
    if name in vocabulary.zones:
        return _zone(scope, term)
    if state := scope.world.states.get(name):
        return variables.read(scope, state, variables.default_holder(scope, state, term))
    if (declared := literals.declared(scope, name)) is not None:
        return declared
    if name in NAMES:
        _check_phase(scope, NAMES[name], term)
        _check_not_made(scope, NAMES[name], scope.move, term)
        result: Value = NAMES[name].lower(scope)
        return result
    if name in ATTRIBUTES["move"] or name in vocabulary.move_names:
        return attribute(scope, the_move(scope, term), term)
    if (literal := literals.direction_or_cell(scope, term)) is not None:
        return literal
    if name in FUNCTIONS:
        raise fault("wrong-arguments", f"`{name}` is a function", term.span, f"for example `{FUNCTIONS[name].example}`")
    if name == SPENT:
        raise fault("unknown-name", f"`{name}` needs a rule with a `turn`", term.span, "such as `turn: 2`")
    names = [*scope.locals, *vocabulary.declared(), *NAMES, *ATTRIBUTES["move"], *literals.direction_names(scope)]
    raise fault("unknown-name", f"nothing is named `{name}`", term.span, did_you_mean(name, names))


def the_move(scope: Scope, term: Term) -> StagedMove:
    if scope.move is None:
        raise fault("no-move", f"{term.quoted} speaks of a move, and there is none in {scope.phase.value}", term.span)
    return scope.move


def attribute(scope: Scope, subject: Value, term: Term) -> Value:
    name, vocabulary = term.text, scope.vocabulary
    vocabulary.used.add(name)
    if isinstance(subject, Atom) and subject.type == last_move.NAME:
        return last_move.attribute(scope, subject, term)
    if isinstance(subject, Atom) and subject.type == "cell":
        subject = groups.piece_at(subject.expr)
    if isinstance(subject, Group) and subject.item == "kind" and subject.fixed:
        subject = Atom("kind", as_atom(scope, subject, "kind", term))
    state = variables.held_by(scope, subject, name)
    if isinstance(subject, StagedPiece) and subject.is_remembered and state and state.per == "piece":
        raise fault("unknown-attribute", f"a position does not keep `{name}` for a piece of the past", term.span)
    if (own := variables.attribute(scope, subject, name)) is not None:
        return own
    table = ATTRIBUTES.get(subject.type, {})
    if name in table:
        _check_phase(scope, table[name], term)
        _check_not_made(scope, table[name], subject, term)
        result: Value = table[name].lower(scope, subject.expr if isinstance(subject, Atom) else subject)
        return result
    if isinstance(subject, StagedPiece) and name in ATTRIBUTES["kind"]:
        return attribute(scope, Atom("kind", subject.kind), term)
    names = [
        *table,
        *variables.attribute_names(scope, subject),
        *(ATTRIBUTES["kind"] if subject.type == "piece" else ()),
    ]
    hint = "loop over it: `any(... for x in ...)`" if isinstance(subject, Group) else did_you_mean(name, names)
    if name in FUNCTIONS:
        hint = f"it is a function: `{FUNCTIONS[name].example}`"
    elif subject.type == "side" and name in vocabulary.tags:
        hint = f"write `us.pieces & {name}`"
    raise fault("unknown-attribute", f"{type_words(subject.type)} has no `{name}`", term.span, hint)


def apply(scope: Scope, found: Builtin, term: Term) -> Any:
    """Call a built-in function or effect."""
    _check_phase(scope, found, term.args[0])
    args = term.arguments
    if found.params == ("terms",):
        return found.lower(scope, term, *args)
    required = [param for param in found.params if not param.endswith("?")]
    if not len(required) <= len(args) <= len(found.params):
        form = f"{found.name}({', '.join(found.params)})"
        raise fault("wrong-arguments", f"the form is `{form}`", term.span, f"for example `{found.example}`")
    typed = zip((param.rstrip("?") for param in found.params), args, strict=False)
    values = [arg if param == "term" else convert(scope, lower(scope, arg), param, arg) for param, arg in typed]
    return found.lower(scope, *values)


def _call(scope: Scope, term: Term) -> Value:
    name = term.text
    scope.vocabulary.used.add(name)
    if macro := scope.vocabulary.macro_called(term):
        return _expand(scope, macro, term.arguments, term)
    if name in EFFECTS and name not in FUNCTIONS:
        raise fault("misplaced-effect", f"`{name}` is an effect, not a value", term.span, "use it in `then` or `after`")
    if name not in FUNCTIONS:
        hint = did_you_mean(name, [*FUNCTIONS, *scope.vocabulary.macros])
        raise fault("unknown-function", f"no function is named `{name}`", term.args[0].span, hint)
    result: Value = apply(scope, FUNCTIONS[name], term)
    if scope.hoist_fill and isinstance(result, Group) and result.is_flood_fill:
        return scope.hoist_fill(scope, term, result)
    return result


def _comprehension(scope: Scope, element: Term, clauses: tuple[Term, ...]) -> Group:
    def loop(inner: Scope, rest: tuple[Term, ...], visit: Callable[[Value], None]) -> None:
        if not rest:
            value = lower(inner, element)
            if isinstance(value, Group):
                as_group(inner, value, None, element).each(visit)
            else:
                visit(value)
            return
        name, source, *test = rest[0].args
        domain = lower(inner, source)
        if isinstance(domain, Atom) and domain.type in ("number", "truth"):
            raise mismatch(domain, "set", source)

        def step(member: Value) -> None:
            bound = inner.bind(**{name.text: member})
            with scope.code.when(all_of(*(as_truth(bound, lower(bound, each), each) for each in test))):
                loop(bound, rest[1:], visit)

        as_group(inner, domain, None, source).each(step)

    # Lower it once and discard the code, to find the type of the members and any fault.
    types: list[str] = []
    with scope.code.collect():
        loop(scope, clauses, lambda value: types.append(value.type))
    if types[:1] == ["selector"]:
        raise mismatch(Selector(frozenset(), frozenset()), "piece", element)
    has = _membership_test(scope, element, clauses) if types[:1] == ["cell"] else None
    return Group(types[0] if types else "none", lambda visit: loop(scope, clauses, visit), has)


def _membership_test(scope: Scope, element: Term, clauses: tuple[Term, ...]) -> Callable[[Value], Expr] | None:
    """For `c for c in CELLS if TEST`, a test of one cell that needs no loop."""
    name, source, *tests = clauses[0].args
    if len(clauses) > 1 or (element.op, element.text) != ("name", name.text):
        return None

    def has(member: Value) -> Expr:
        def write() -> Expr:
            inner = scope.bind(**{name.text: Atom("cell", scope.code.let(groups.identity(member)))})
            is_listed = groups.contains(
                scope, as_group(scope, lower(scope, source), None, source), inner.locals[name.text]
            )
            return all_of(is_listed, *(as_truth(inner, lower(inner, test), test) for test in tests))

        return scope.code.value(write)

    return has
