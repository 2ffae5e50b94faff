"""A variant's rules in plain English, from its definition."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from varengine.definition.endings import SHORTHANDS, EndingSpec
from varengine.definition.model import Powers, Promotion, StateSpec
from varengine.definition.stack import Definition
from varengine.diagnostics import Span, canonical
from varengine.explain.definitions import definition_of
from varengine.explain.phrases import (
    as_code,
    declared_keys,
    describe_keys,
    describe_move,
    given_keys,
    in_words,
    listing,
    names_or_code,
    sentence,
    spaced,
)
from varengine.expressions.syntax import Expression
from varengine.game.access import world_of
from varengine.game.board import Variant
from varengine.geometry.hexagon import Hexagon
from varengine.primitives.powers.imitate import Imitate

# Keys that the heading of a piece or rule shows, or that play no part in how it is played.
_OMITTED_KEYS = frozenset(
    {"about", "letter", "use", "bare", "stage", "pieces", "sides", "rotate", "boards", "state", "define"}
)
_POWER_PHRASES = {
    "royal": "it is royal",
    "tags": "it counts as: {}",
    "captured_as": "in a hand it is kept as a {}",
    "require": "a move exists only if {}",
    "allow": "a move is legal only if {}",
    "after": "after a move: {}",
    "also_promote_to": "promotion may also be to {}",
    "settle": "after each move, until nothing changes: {}",
    "check": "a player is in check if {}",
    "safe": "in place of the usual test for check, a move must leave {}",
    "prefer": "if some moves have {}, one of them must be played",
    "most": "only the moves with the most {} are legal",
    "finally": "once a move is known to be legal: {}",
    "next": "the next to move is {}",
}
_VERDICTS = {"wins": "that player wins", "loses": "that player loses", "eliminated": "that player is out"}
_STATE_OWNERS = {"game": "the game", "player": "each player", "piece": "each piece", "cell": "each cell"}


@dataclass(frozen=True)
class Entry:
    """One piece, rule or the like. `span` is where it is defined."""

    name: str
    sentences: list[str]
    span: Span | None = None
    letter: str = ""

    def as_json(self) -> dict[str, object]:
        place = {"file": self.span.source.name, "line": self.span.line} if self.span else {}
        return {"name": self.name, **({"letter": self.letter} if self.letter else {}), "text": self.sentences, **place}


def rulebook(variant: Variant) -> dict[str, list[Entry]]:
    """The chapters, by their headings. A chapter may be empty."""
    definition, kinds = definition_of(variant), world_of(variant).kinds[1:]
    return {
        "game": list(_game(variant)),
        "pieces": [
            Entry(kind.words, _sentences(_piece(piece)), name.span, kind.letter)
            for kind, (name, piece) in zip(kinds, definition.pieces.items(), strict=True)
        ],
        "rules": [Entry(spaced(name), _sentences(_powers(rule)), name.span) for name, rule in definition.rules.items()],
        "state": [Entry(spaced(name), [_state(state)], name.span) for name, state in definition.state.items()],
        "endings": [
            Entry(spaced(name), _sentences(_ending(name.text, ending)), name.span)
            for name, ending in definition.end.items()
        ],
        "terms": list(_terms(definition)),
    }


def _sentences(parts: Iterable[str]) -> list[str]:
    return list(map(sentence, parts))


def _game(variant: Variant) -> Iterator[Entry]:
    definition, world = definition_of(variant), world_of(variant)
    grid, game = world.grid, definition.game
    size = " by ".join(str(part) for part in grid.size[: grid.lattice.dimensions])
    size = str(grid) if isinstance(grid, Hexagon) else size
    board = [f"{size}, with {grid.per_copy} cells"]
    if grid.copies > 1:
        board.append(f"there are {grid.copies} such boards")
    edges = ("left and right", "top and bottom", "upper and lower")
    board += [f"its {edges[axis]} edges are joined" for axis in sorted(grid.wraps)]
    if grid.marks:
        board.append(f"{len(grid.marks)} cells have directions marked on them")
    yield Entry("board", _sentences(board), game.where("board"))
    players = [f"{listing(map(spaced, variant.players))}, in that order"]
    for team in dict.fromkeys(world.sides[side].team for side in world.players):
        members = [spaced(side.name) for side in world.sides if side.plays and side.team == team]
        if len(members) > 1:
            players.append(f"{listing(members)} are a team")
    players += [f"everyone may move and take the {spaced(side.name)} pieces" for side in world.sides if not side.plays]
    players.append(f"cells and directions below are as {spaced(variant.players[0])} sees them from the bottom")
    yield Entry("players", _sentences(players))
    if variant.starts > 1:
        yield Entry("start", [f"One of {variant.starts:,} numbered positions."], game.where("shuffle"))
    if world.royal_kinds:
        rule = "No move may leave a royal piece open to capture." if world.has_check else "There is no check."
        if world.has_check and any(each.check_ for each in definition.rules.values()):
            rule = "No move may leave its player in check, as the rules below define it."
        yield Entry("check", [rule])
    for label, file in definition.stacked.items():
        about = [file.about.text.strip()] if file.about else ["A stacked rule file."]
        yield Entry(f"with {file.name.text if file.name else label.partition(' (')[0]}", about, file.span)


def _piece(piece: Powers) -> Iterator[str]:
    yield from _powers(piece)
    if not any(key in ("moves", "imitate") for key, _ in given_keys(piece)):
        yield "it has no move of its own"


def _powers(powers: Powers) -> Iterator[str]:
    keys = dict(given_keys(powers))
    # A sentence from the library no longer fits a piece whose moves a game has replaced.
    if powers.about and powers.places.get("moves", powers.about.span).source == powers.about.span.source:
        yield " ".join(powers.about.text.split())
    if bound := [f"the {key} {names_or_code(keys[key])}" for key in ("pieces", "sides") if key in keys]:
        yield f"it binds only {listing(bound)}"
    described = [key for key in keys if key not in _OMITTED_KEYS]
    for key in sorted(described, key=lambda key: key not in ("moves", "give")):  # moves first
        value = keys[key]
        for each in value if isinstance(value, tuple) and key != "tags" else (value,):
            yield _power(powers, key, each)


def _power(powers: Powers, key: str, value: Any) -> str:
    match key:
        case "moves":
            return f"it {describe_move(value)}"
        case "give":
            return f"it gives a move that {describe_move(value)}"
        case "promote":
            return _promotion(value)
        case "imitate":
            return _imitation(value)
        case "immobilize":
            whom = "each {prey}" if value.prey else "enemies"
            return (
                describe_keys(value, f"it freezes {whom} {{range}} away {{reach}}")
                + ": they cannot move, and give no check"
            )
        case "together":
            return describe_keys(value, "it moves only jointly with {piece}, if there is such a piece")
        case "values":
            return listing(f"its {spaced(name)} is {number}" for name, number in value.items())
    words = f"`{value}`" if key in ("check", "safe", "prefer", "most", "next") else in_words(value, key)
    if key in _POWER_PHRASES:
        return _POWER_PHRASES[key].replace("{}", words)
    return f"it has `{key}` {words}. {declared_keys(powers)[key][1].help}"


def _promotion(promotion: Promotion) -> str:
    where = "to or from" if promotion.leaving else "to"
    words = describe_keys(promotion, f"on moving {where} {{in}} it promotes to {{to}}", skip=("leaving", "optional"))
    if not promotion.optional:
        return words
    return f"{words}; it may decline{_if_clause(promotion.optional)}"


def _imitation(imitation: Imitate) -> str:
    if imitation.what:
        return "it takes each kind of piece in the way that that kind takes"
    verb = {"": "moves and takes", "move": "moves", "capture": "takes"}[imitation.only]
    opening = f"it also {verb}"
    if imitation.kinds:
        opening += " as {kinds}"
    if imitation.from_:
        opening += " as if from {from}"
    words = describe_keys(imitation, opening, skip=("only", "instead"))
    if imitation.instead is None or str(imitation.instead).lower() == "false":
        return words
    return f"{words}, in place of its own moves{_if_clause(imitation.instead)}"


def _if_clause(condition: Expression) -> str:
    return "" if str(condition).lower() == "true" else f" if {as_code(condition)}"


def _state(state: StateSpec) -> str:
    held = f"a set of {state.type}" if state.type.endswith("s") else f"a {state.type}"
    words = f"{_STATE_OWNERS[state.per]} has {held}"
    if state.type == "number":
        words += f" from {state.min} to {state.max}"
    if state.initial:
        words += f", at first {names_or_code(state.initial)}"
    if state.lasts:
        words += f", which is forgotten after {state.lasts} more {'moves' if state.lasts > 1 else 'move'}"
    return sentence(words)


def _ending(name: str, ending: EndingSpec) -> Iterator[str]:
    verdict, condition = _VERDICTS.get(ending.verdict, "the game is drawn"), str(ending.condition)
    template, words = SHORTHANDS.get(canonical(name), ("", ""))
    # A shorthand's own description is used if the condition is still its template, with a number filled in.
    before, _, after = template.replace("{moves}", "{times}").partition("{times}")
    if template and condition.startswith(before) and condition.endswith(after) and (after or condition == before):
        number = condition.removeprefix(before).removesuffix(after)
        words = words.replace("`times`", number).replace("`moves`", number).replace("`progress`", "progress")
        yield f"{words.rstrip('.')}: {verdict}"
    else:
        yield f"if `{condition}` holds for a player, {verdict}"
    if ending.then:
        yield f"then: {in_words(ending.then)}"


def _terms(definition: Definition) -> Iterator[Entry]:
    for name, cells in definition.zones.items():
        yield Entry(name.text, [f"The cells {names_or_code(cells)}."], name.span)
    for file in definition.files:
        if file.progress:
            yield Entry("progress", [f"A move with `{file.progress}`."], file.progress.span)
    terms = dict(
        entry for names in (*definition.definitions, *definition.parameters.values()) for entry in names.items()
    )
    yield from (Entry(name.text, [as_code(value)], name.span) for name, value in terms.items())
