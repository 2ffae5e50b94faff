"""Moves, captures and effects in plain English. A key with no phrase here is described by its help text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import MISSING, fields
from typing import Any, cast

from varengine.definition.rotation import Rotation, Turning
from varengine.expressions.statements import Effect
from varengine.expressions.syntax import Expression
from varengine.geometry.lattice import Lattice, Vector
from varengine.primitives.base import Capture, Travel
from varengine.primitives.directions import Directions
from varengine.primitives.travels.hop import SAME
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Key, Spec, keys_of
from varengine.syntax.shapes import Bounds

# By the primitive's word. `{key}` is that key's value in words, and a key that is named here gets no clause of its own.
_TRAVEL_PHRASES = {
    "step": "steps once {step}",
    "leap": "leaps {leap}",
    "slide": "slides {slide}",
    "hop": "hops {hop} over a piece, to land {beyond} behind it",
    "path": "{path}",
    "planar": "goes {planar} in any mix of two directions, if every such route is clear",
    "stay": "stays where it is",
    "pass": "lets the player pass",
    "drop": "drops from the hand on an empty cell",
    "castle": "castles with an unmoved {castle}, ending on {to} with that piece on {partner_to}",
}
_CAPTURE_PHRASES = {
    "replace": "takes what it lands on",
    "leap": "takes what it jumps over",
    "swap": "changes places with the piece that it reaches",
    "cells": "takes on {cells}",
}
# By key, or by `key: value`, for keys that differ from their default.
_KEY_PHRASES = {
    "range": "{} at a time",
    "before": "with that piece {} away",
    "hurdles": "passing {} pieces in all",
    "over": "hopping only {}",
    "towards": "only {}",
    "where": "only where {}",
    "clear": "if {} is empty",
    "course": "on a course ({})",
    "by: wrap": "wrapping round",
    "by: reflect": "reflecting",
    "by: refract": "refracting along its ring of the board",
    "by: contrarefract": "contrarefracting from ring to ring of the board",
    "edges": "at the edges: {}",
    "beyond: true": "beyond the last cell",
    "exclusive: true": "never straight on",
    "plane": "in the plane of its {}",
    "steer": "heading {}",
    "land": "landing on {}",
    "squares: true": "with its directions read as on squares",
    "turns": "at most {} times",
    "turns: 1": "at most once",
    "paired": "paired with steps {}",
    "angle": "at an angle of {}",
    "by": "by {}",
    "from": "from {}",
    "to": "ending on {}",
    "within": "staying within {}",
    "repeat": "with those legs repeated ({})",
    "turning: same": "always turning the same way",
    "turning: alternate": "in a zigzag",
    "turn": "at an angle of {}",
    "stop: false": "without stopping",
    "prey": "only against {}",
    "if": "if {}",
    "require": "provided that {}",
    "allow": "legal only if {}",
    "then": "and then: {}",
    "while: frozen": "only while it is frozen",
    "again": "and may go on in the same turn ({})",
    "moves": "it {}",
    "must: true": "it must while it can",
    "victims: stay": "its victims stay until the end",
    "legs": "with its legs counted ({})",
    "faced: true": "going by the way that it faces",
    "passable: true": "open to capture en passant",
    "distinct: path": "each route being a move of its own",
    "through_check: true": "even out of or through check",
    "onto: true": "written as a move onto that piece",
    "run: true": "and the whole row behind it",
    "along": "looking {}",
    "with": "together with {}",
    "against": "or against {}",
}
_KEYS_SHOWN_AS_CODE = ("if", "require", "allow", "where", "clear", "steer", "land")
_JUMPS = {(0, 1, 0): "orthogonally", (1, 1, 0): "diagonally"}
_ADVERBS = {
    "any": "in any direction",
    "all": "in any direction",
    "every": "by any vector",
    "orthogonal": "orthogonally",
    "diagonal": "diagonally",
    "vertical": "vertically",
    "horizontal": "sideways",
}


def spaced(name: object) -> str:
    return str(name.text if isinstance(name, Scalar) else name).replace("_", " ")


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentence(words: str) -> str:
    text = words[:1].upper() + words[1:]
    return text if text.endswith((".", "!", "?")) else f"{text}."


def as_code(expression: Expression) -> str:
    return f"`{expression}`" if isinstance(expression.node, Scalar) else f"`[{expression}]`"


def names_or_code(expression: Expression) -> str:
    """A name, or a list of them, reads as it is. Anything else is quoted as code."""
    parts = str(expression).split(", ")
    plain = all(re.fullmatch(r"(?!not |true$)[\w-]+( [\w-]+)?", part) for part in parts)
    return listing(map(spaced, parts), "or") if plain else as_code(expression)


def _symmetric_jumps(vectors: Sequence[Vector]) -> dict[Vector, Vector]:
    """For each flat vector whose reflections are all present too, the jump that stands for them, such as (1, 2, 0)."""
    jumps = {(x, y, z): (min(abs(x), abs(y)), max(abs(x), abs(y)), 0) for x, y, z in vectors if not z}
    return {vector: jump for vector, jump in jumps.items() if set(Lattice().images(jump)) <= jumps.keys()}


def _directions(directions: Directions) -> str:
    phrases = (spaced(phrase).lower().split() for phrase in directions.phrases)
    words = [" ".join(_ADVERBS.get(word, word) for word in phrase) for phrase in phrases]
    symmetric = _symmetric_jumps(directions.vectors)
    jumps = dict.fromkeys([*directions.jumps, *symmetric.values()])
    words += [_JUMPS[jump] for jump in jumps if jump in _JUMPS]
    if others := [str(jump if jump[2] else jump[:2]) for jump in jumps if jump not in _JUMPS]:
        words.append(f"by {listing(others, 'or')} in any direction")
    for vector in (vector for vector in directions.vectors if vector not in symmetric):
        axes = zip(vector, (("left", "right"), ("back", "forward"), ("down", "up")), strict=True)
        words.append(" and ".join(f"{abs(part)} {plus if part > 0 else minus}" for part, (minus, plus) in axes if part))
    return listing(words, "or")


def _bounds(bounds: Bounds) -> str:
    if bounds == SAME:
        return "as far again"
    if bounds == Bounds(1, 1):
        return "one step"
    return str(bounds).replace("any number", "any number of") + " steps"


def in_words(value: object, key: str = "") -> str:
    """The value of a key."""
    match value:
        case Expression():
            return as_code(value) if key in _KEYS_SHOWN_AS_CODE else names_or_code(value)
        case Directions():
            return _directions(value)
        case Bounds():
            return f"{value} times" if key == "repeat" else _bounds(value)
        case Travel():
            return describe_move(value)
        case Effect():
            return _effect(value)
        case Spec():
            travels = [_TRAVEL_PHRASES[word] for word in ("step", "slide") if getattr(value, word, None)]
            return describe_keys(value, "".join(travels)) or "by any move that may"
        case tuple():
            separator = {"path": ", then ", "moves": "; or it "}.get(key, "; ")
            return separator.join(in_words(item, key) for item in value)
        case bool():
            return str(value).lower()
    return spaced(value)


def declared_keys(spec: Spec) -> dict[str, tuple[str, Key]]:
    return keys_of(cast(type, type(spec)))


def given_keys(spec: Spec) -> Iterator[tuple[str, Any]]:
    """The keys whose values are not the defaults."""
    for field in fields(spec):
        value = getattr(spec, field.name)
        if field.metadata and (field.default_factory is MISSING or value != field.default_factory()):
            yield field.name.rstrip("_"), value


def describe_keys(spec: Spec, opening: str, skip: Iterable[str] = ()) -> str:
    """An opening phrase, then a clause for each further key that the file gives."""
    keys, named = declared_keys(spec), re.findall(r"\{(\w+)\}", opening)
    clauses = [re.sub(r"\{(\w+)\}", lambda found: in_words(getattr(spec, keys[found[1]][0]), found[1]), opening)]
    for key, value in sorted(given_keys(spec), key=lambda pair: pair[0] not in ("range", "before")):
        if key not in named and key not in skip:
            words = in_words(value, key)
            clause = _KEY_PHRASES.get(f"{key}: {words}") or _KEY_PHRASES.get(key, "").replace("{}", words)
            clauses.append(clause or f"with `{key}` {words} ({keys[key][1].help.rstrip('.')})")
    return ", ".join(filter(None, clauses))


def _from_help(primitive: Travel | Capture) -> str:
    words = primitive.help.rstrip(".")
    return words[0].lower() + words[1:]


def describe_capture(capture: Capture) -> str:
    opening = _CAPTURE_PHRASES.get(capture.word) or _from_help(capture)
    if not opening.startswith(("takes", "changes")):
        opening = "takes " + opening.partition(":")[0] if ":" in opening else f"takes by `{capture.word}` ({opening})"
    return describe_keys(capture, opening)


def describe_move(travel: Travel) -> str:
    """What follows "It": "slides diagonally, to move or to capture"."""
    opening = _TRAVEL_PHRASES.get(travel.word) or f"moves by `{travel.word}` {{{travel.word}}} ({_from_help(travel)})"
    words = describe_keys(travel, opening, skip=(travel.word, "capture", "only", "prey", "name", "then", "again"))
    if travel.only == "move" or travel.capture == ():
        if travel.takes_by_default:
            words += ", without capturing"
    elif travel.capture:
        captures = listing(map(describe_capture, travel.capture), "or" if travel.only else "and")
        words += f", but only if it {captures}" if travel.only else f", and {captures}"
    elif travel.takes_by_default:
        words += ", but only to capture" if travel.only else ", to move or to capture"
    if travel.prey and travel.only != "move":
        words += f", taking only {names_or_code(travel.prey)}"
    for key, value in given_keys(travel):
        if key in ("then", "again"):
            words += ", " + _KEY_PHRASES[key].replace("{}", in_words(value, key))
    return words + (f' ("{spaced(travel.name)}")' if travel.name else "")


def _rotation(rotation: Rotation) -> str:
    turns = []
    for angles, senses in ((rotation.yaw, ("right", "left")), (rotation.pitch, ("upward", "downward"))):
        for sense, sign in zip(senses, (1, -1), strict=True):
            if degrees := sorted(angle * sign for angle in angles if angle * sign > 0):
                turns.append(f"{listing(map(str, degrees), 'or')} degrees {sense}")
    verb = "may turn" if 0 in (*rotation.yaw, *rotation.pitch) else "turns"
    limit = f", keeping within {rotation.within} of forward" if rotation.within < 180 else ""
    return f"it {verb} {', or '.join(turns)}{limit}"


def _effect(effect: Effect) -> str:
    if isinstance(effect, Turning):
        return _rotation(effect.rotation)
    if effect.call:
        return f"`{effect.call}`"
    steps = [
        *map(_effect, effect.do),
        *(f"set `{name.text}` to {as_code(value)}" for name, value in effect.set.items()),
    ]
    clauses = [
        f"for each `{effect.for_}`" if effect.for_ else "",
        f"if `{effect.if_}`" if effect.if_ else "",
        f"the player {'may choose' if effect.optional else 'chooses'} `{effect.choose}`" if effect.choose else "",
        listing(steps),
        f"or else {listing(map(_effect, effect.else_))}" if effect.else_ else "",
    ]
    return ", ".join(filter(None, clauses))
