"""Words for who moves: `next`, a `turn` of several moves, and `control` of other players' pieces."""

from varengine.definition.timing import TurnSpec
from varengine.explain.phrases import counted, sentence
from varengine.explain.words.clauses import MOVE
from varengine.explain.words.conditions import Conditions
from varengine.explain.words.narrator import Narrator, undescribed_keys
from varengine.expressions.syntax import Expression, Term
from varengine.lowering.rules import Rule
from varengine.syntax.about import words_of

_UNSAID_NUMBER = "a number that the author has not described"


def turn_text(narrator: Narrator, rule: Rule, turn: TurnSpec) -> str:
    keys = undescribed_keys(turn, turn.about)
    sentences = [words_of(turn.about)] if turn.about else []
    if keys.keys() & {"budget", "cost"}:
        sentences += _budget(narrator, turn)
    if "cost" in keys:
        cost = narrator.say(keys["cost"], _number, _UNSAID_NUMBER).replace(f"if {MOVE} is ", "if it is ")
        sentences.append(f"once a move is made, its cost in points is {cost}")
    if "ends" in keys:
        sentences.append(f"after a move, the turn ends early if {narrator.condition(keys['ends'])}")
    if not turn.about and len(rule.kinds) < len(narrator.world.kind_numbers):
        sentences.append("a move to which this rule does not apply ends the turn")
    return " ".join(map(sentence, sentences))


def _budget(narrator: Narrator, turn: TurnSpec) -> list[str]:
    budget = narrator.reader().constant(narrator.context.vocabulary.parse(turn.budget), "number")
    if budget is not None and budget > 0:
        if not turn.cost:
            return [f"a turn has {counted(budget, 'move')}"]
        return [
            f"in a turn, a player has {counted(budget, 'point')} to spend on moves, and goes on until none is left",
            "no move may cost more than is left",
        ]
    done = "spent as many points" if turn.cost else "made as many moves"
    return [
        f"a player goes on moving until they have {done} as the turn's limit, and may not go beyond it",
        f"once a move is made, that limit is {narrator.say(turn.budget, _number, _UNSAID_NUMBER)}",
    ]


def _number(reader: Conditions, term: Term) -> str:
    """A number, which may depend on conditions."""
    reader, term = reader.resolve(term)
    if (number := reader.constant(term, "number")) is not None:
        return str(number)
    if term.op != "conditional":
        return reader.thing(term, "number").text
    value, test, otherwise = term.args
    return f"{reader.thing(value, 'number').text} if {reader.condition(test)}; otherwise {_number(reader, otherwise)}"


def control_text(narrator: Narrator, pieces: Expression) -> str:
    head = narrator.pieces(pieces, enemies=True, friends=False).head.removesuffix(" of either side")
    if head.startswith("enemy") and "friendly" not in head:
        whom = "enemy piece" if head == "enemy" else head
    else:
        whom = f"{head} that belongs to another player"
    return (
        f"a player may also move any {whom}, as its owner could. For how that piece moves and takes, and for the "
        "effects that follow at once, its owner counts as the player"
    )


def next_player(reader: Conditions, term: Term) -> str:
    def who(term: Term) -> str:
        side = reader.thing(term, "side").text
        return "the same player moves again" if side == reader.names["us"].text else f"{side} moves"

    reader, term = reader.resolve(term)
    if term.op == "conditional":
        return f"after a move, if {reader.condition(term.args[1])}, {who(term.args[0])}; otherwise {who(term.args[2])}"
    return f"after a move, {who(term)}"
