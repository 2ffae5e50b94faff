"""Whether a game's moves can be taken back, and what its effects may have added to the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from varengine.diagnostics import Error, canonical
from varengine.expressions.statements import Effect
from varengine.expressions.syntax import Term
from varengine.game.variant import Variant
from varengine.primitives.captures.passing import Passing
from varengine.primitives.travels.castle import RIGHT

_ADDING = {"put": 1, "block": 0}  # the effects that can be undone, and which of their arguments names the cells


@dataclass
class Additions:
    """The most pieces or holes that the effects of one move can add."""

    vacated: bool = False  # on the cells that the move leaves
    anywhere: int = 0
    per_victim: int = 0
    new_pieces: bool = False  # they are not only victims that come back


def additions(variant: Variant) -> Additions:
    """Raises `Error` with the name of the first rule whose moves a position does not determine."""
    return _Survey(variant).run()


class _Survey:
    def __init__(self, variant: Variant) -> None:
        self.variant, self.context = variant, variant._lowered.context
        self.found = Additions()

    def refusal(self, name: str, cause: str) -> Error:
        return Error(f"moves of {self.variant.name} cannot be retracted: `{name.replace('_', ' ')}` {cause}")

    def run(self) -> Additions:
        for rule in self.context.rules:
            spec = rule.spec
            for key, given in (("settle", spec.settle), ("next", spec.next), ("finally", spec.finally_)):
                if given:
                    raise self.refusal(rule.name, f"uses `{key}`")
            if rule.powers.together:
                raise self.refusal(rule.name, "moves two pieces `together`")
            self.effects(rule.name, rule.powers.after, set(), "")
        for name, cause in self.odd_moves():
            raise self.refusal(name, cause)
        for title, ending in self.context.definition.end.items():
            if ending.eliminated:
                raise self.refusal(title.text, "eliminates players")
        for state in self.variant._world.states.values():
            if not state.fresh:
                raise self.refusal(state.name, "is state, whose earlier values are unknown")
        for name, effects in {
            (move_rule.rule.name, move_rule.travel.then): None for move_rule, _ in self.context.move_types
        }:
            self.effects(name, effects, set(), "")
        return self.found

    def odd_moves(self) -> Iterator[tuple[str, str]]:
        grid = self.variant._world.grid
        for move_rule, style in self.context.move_types:
            if move_rule.legs:
                yield move_rule.rule.name, "has moves that go on `again`"
            if style != "move" and not style.startswith("castle"):
                yield move_rule.rule.name, f"has a `{style}`"
            line = next(move_rule.route.every_line(), None)
            for capture in (
                capture_rule.capture for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
            ):
                if line and capture.spots(grid, line) is None and not isinstance(capture, Passing):
                    yield move_rule.rule.name, f"captures by `{capture.word}`"

    def effects(self, name: str, effects: tuple[Effect, ...], singles: set[str], victim: str) -> None:
        """`singles` are the names that stand for one thing, and `victim` the one that runs over the victims."""
        parse = self.context.vocabulary.parse
        for effect in effects:
            if effect.call:
                self.call(name, parse(effect.call), singles, victim)
            for target in effect.set:
                if canonical(target.text.rpartition(".")[2]) != RIGHT:
                    raise self.refusal(name, f"sets `{target.text}`, whose earlier value is unknown")
            inner, each = singles | {parse(effect.choose).args[0].text} if effect.choose else singles, victim
            if effect.for_:
                variable, _, domain = parse(effect.for_).args
                inner = inner | {variable.text}
                if (domain.op, domain.text) == ("name", "victims") and not victim:
                    each = variable.text
                elif not self.is_single(domain, singles):
                    self.effects(name, (*effect.do, *effect.else_), inner, each)
                    raise self.refusal(name, f"acts on any number of {domain.quoted}")
            self.effects(name, (*effect.do, *effect.else_), inner, each)

    def call(self, name: str, term: Term, singles: set[str], victim: str) -> None:
        if term.text not in _ADDING:
            raise self.refusal(name, f"uses `{term.text}`")
        arguments = term.args[1].args
        cells = arguments[_ADDING[term.text]]
        if cells.op == "name" and cells.text in ("from", "vacated"):
            self.found.vacated = True
        elif not self.is_single(cells, singles):
            raise self.refusal(name, f"fills any number of {cells.quoted}")
        elif victim:
            self.found.per_victim += 1
        else:
            self.found.anywhere += 1
        returns = len(arguments) == 2 and (arguments[0].op, arguments[0].text) == ("name", victim)
        self.found.new_pieces |= term.text == "put" and (not returns or self.found.per_victim > 1)

    def is_single(self, term: Term, singles: set[str]) -> bool:
        """False unless the form of a term shows that it has one member at most."""
        vocabulary = self.context.vocabulary
        if term.op == "conditional":
            return self.is_single(term.args[0], singles) and self.is_single(term.args[2], singles)
        if term.op == "binary":
            return term.args[1].text in ("+", "-") and self.is_single(term.args[0], singles)
        if term.op not in ("name", "call"):
            return False
        if term.op == "name" and term.text in {"from", "to", *singles}:
            return True
        if macro := vocabulary.macro(term.text, term.span.source):
            return self.is_single(vocabulary.parse(macro.body), set())
        if term.op == "name":
            return term.text in self.variant._world.grid.names
        return term.text in ("one", "cell", "twin", "opposite", "first")
