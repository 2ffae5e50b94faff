"""Expands Betza shorthand into the moves that it stands for."""

from varengine.definition.moves import MOVE, Betza
from varengine.diagnostics import Report, Span, fault
from varengine.notation.betza import BetzaLeg, BetzaMove, parse_betza
from varengine.notation.betza_errors import BetzaError
from varengine.primitives.base import Travel
from varengine.syntax.nodes import Mapping, Node, Scalar, Sequence


def betza_moves(shorthand: Betza, report: Report) -> tuple[Travel, ...]:
    node = shorthand.betza
    # YAML reads a bent rider such as [F-R] as a list.
    text = node if isinstance(node, Scalar) else Scalar(node.span.text, node.span)
    try:
        parsed = parse_betza(text.text)
    except BetzaError as error:
        raise fault("bad-betza", error.message, text.locate(error.start, error.end), error.hint) from None
    return tuple(MOVE.read(_node(keys, node.span), report) for move in parsed for keys in _keys(move, node.span))


def _node(value: object, span: Span) -> Node:
    """Convert plain data to YAML nodes, all placed at `span`."""
    if isinstance(value, dict):
        return Mapping(tuple((Scalar(name, span), _node(item, span)) for name, item in value.items()), span)
    if isinstance(value, list | tuple):
        return Sequence(tuple(_node(item, span) for item in value), span)
    return Scalar(str(value), span)


def _leg(leg: BetzaLeg) -> dict[str, object]:
    return {"step": leg.vectors} if leg.range == 1 else {"slide": leg.vectors, "range": leg.range or "any"}


def _keys(move: BetzaMove, span: Span) -> list[dict[str, object]]:
    """Return the YAML moves for one Betza move. A lame leap gives one for each direction."""
    common: dict[str, object] = {"only": move.only} if move.only else {}
    if move.initial:
        common["if"] = "from in starts(mover)"
    leg = move.legs[0]
    if len(move.legs) > 1:
        if move.hop or move.lame:
            raise fault("bad-betza", "a bent rider cannot also hop or be lame", span)
        return [common | {"path": [_leg(each) | {"stop": each.may_stop} for each in move.legs]}]
    if move.hop:
        hop = common | {"hop": leg.vectors, "beyond": "any" if move.hop == "cannon" else 1}
        if leg.range and leg.range > 1:
            hop["require"] = f"length <= {leg.range}"
        return [hop]
    if move.lame:
        return [common | _lame(vector, leg.range) for vector in leg.vectors]
    return [common | _leg(leg)]


def _sign(number: int) -> int:
    return number // abs(number) if number else 0


def _lame(vector: tuple[int, int], max_leaps: int | None) -> dict[str, object]:
    """Return a lame leap as a path over empty cells: orthogonal steps first, and then diagonal ones."""
    x, y = vector
    short, long = sorted((abs(x), abs(y)))
    diagonal = (_sign(x), _sign(y))
    straight = (diagonal[0], 0) if abs(x) > abs(y) else (0, diagonal[1])
    steps = [straight] * (long - short) + [diagonal] * short
    legs = [{"step": [step], "stop": index == len(steps), "turn": "any"} for index, step in enumerate(steps, 1)]
    return {"path": legs, "repeat": max_leaps or "any"}
