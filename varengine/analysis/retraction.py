"""Whether a position determines the moves that could have led to it, and what their effects may have added."""

from collections.abc import Iterator, Sequence

from varengine.analysis.generators import GeneratorSummary
from varengine.analysis.move_types import Behaviour
from varengine.analysis.reader import CodeReader
from varengine.analysis.summary import Write, enclosing
from varengine.core.facts import Additions, Irreversible
from varengine.core.regions import AdditionRegion, EffectRegion, LoopRegion, PromotionRegion, RuleRegion, SetRegion
from varengine.core.world import CASTLING_RIGHT

_UNNAMED = "a rule"


def retraction(
    reader: CodeReader, generators: Sequence[GeneratorSummary], behaviours: Sequence[Behaviour]
) -> Additions | Irreversible:
    writes = list(dict.fromkeys(write for behaviour in behaviours for write in behaviour.effects.writes))
    return next(_irreversible_rules(reader, generators, writes), None) or _additions(writes)


def _rule(write: Write) -> RuleRegion:
    return enclosing(write.path, RuleRegion) or RuleRegion(_UNNAMED, "")


def _rules_in(reader: CodeReader, hook: str) -> Iterator[RuleRegion]:
    if reader.rules.functions[hook].constant is None:
        yield from [rule for rule, _ in reader.summary(hook).regions(RuleRegion)] or [RuleRegion(_UNNAMED, hook)]


def _irreversible_rules(
    reader: CodeReader, generators: Sequence[GeneratorSummary], writes: list[Write]
) -> Iterator[Irreversible]:
    """The most telling come first."""
    rules = reader.rules
    for hook in ("settle_once", "chosen_player", "final_effects"):
        yield from (Irreversible(rule.name, f"uses `{rule.key}`") for rule in _rules_in(reader, hook))
    if rules.world.controlled:
        yield Irreversible("control", "lets a player move the pieces of others")
    if rules.world.histories:
        yield Irreversible("repetitions", "makes a move depend on earlier positions")
    for kind in (min(borrower.kinds) for borrower in rules.borrowers if borrower.chained and borrower.kinds):
        yield Irreversible(rules.world.kinds[kind].name, "has moves that go on `again`")
    for kind, generator in enumerate(generators):
        if generator.joined_by:
            yield Irreversible(generator.joined_by, "moves two pieces `together`")
        elif not generator.regular and not any(kind in borrower.kinds for borrower in rules.borrowers):
            yield Irreversible(rules.world.kinds[kind].name, "has moves that are not its own")
    yield from filter(None, (_irreversible_write(write) for write in writes if _rule(write).key == "after"))
    yield from _irreversible_moves(reader, generators)
    yield from (Irreversible(rule.name, "eliminates players") for rule in _rules_in(reader, "eliminate"))
    for state in rules.world.states.values():
        if not state.until_moved:
            yield Irreversible(state.name, "is state, whose earlier values are unknown")
    yield from filter(None, map(_irreversible_write, writes))


def _irreversible_moves(reader: CodeReader, generators: Sequence[GeneratorSummary]) -> Iterator[Irreversible]:
    with_partner = {number for generator in generators for number in generator.with_partner}
    for number, move_type in enumerate(reader.rules.move_types):
        move = move_type.description
        if move.chained:
            yield Irreversible(move.rule, "has moves that go on `again`")
        if move_type.style != "move" and not move.castling:
            yield Irreversible(move.rule, f"has a `{move_type.style}`")
        if number in with_partner and not move.castling:
            yield Irreversible(move.rule, "moves a second piece")
        for capture in move.captures:
            if capture.area is None and capture.max_victims and not capture.en_passant and not move.route.is_empty:
                yield Irreversible(move.rule, f"captures by `{capture.word}`")


def _loops(write: Write) -> tuple[bool, LoopRegion | None]:
    """Whether a write happens once for each victim, and the outermost loop round it that has no such bound."""
    per_victim = False
    for loop in (region for region in write.path if isinstance(region, LoopRegion)):
        if loop.over == "many" or (loop.over == "victims" and per_victim):
            return per_victim, loop
        per_victim = per_victim or loop.over == "victims"
    return per_victim, None


def _irreversible_write(write: Write) -> Irreversible | None:
    if write.part == "en_passant" or enclosing(write.path, PromotionRegion) is not None:
        return None
    name, effect = _rule(write).name, enclosing(write.path, EffectRegion)
    addition, assignment = enclosing(write.path, AdditionRegion), enclosing(write.path, SetRegion)
    if assignment and assignment.state != CASTLING_RIGHT:
        return Irreversible(name, f"sets `{assignment.target}`, whose earlier value is unknown")
    if not assignment and not addition:
        return Irreversible(name, f"uses `{effect.word}`" if effect else "changes the position")
    if effect and addition and addition.where == "many":
        return Irreversible(name, f"fills any number of {effect.quoted_arguments[addition.argument]}")
    _, unbounded = _loops(write)
    return Irreversible(name, f"acts on any number of {unbounded.quoted}") if unbounded else None


def _additions(writes: list[Write]) -> Additions:
    vacated, anywhere, per_victim, new_pieces = False, 0, 0, False
    for write in writes:
        if (addition := enclosing(write.path, AdditionRegion)) is None:
            continue
        if addition.where == "vacated":
            vacated = True
        elif _loops(write)[0]:
            per_victim += 1
        else:
            anywhere += 1
        # A victim that is put back twice is a new piece too.
        new_pieces = new_pieces or addition.adds == "piece" or (addition.adds == "victim" and per_victim > 1)
    return Additions(vacated, anywhere, per_victim, new_pieces)
