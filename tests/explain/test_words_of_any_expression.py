"""Whatever expression loads, wording it gives plain text or a gap, and never fails."""

import random
import re

import pytest

import varengine
from varengine.core.tree import Const
from varengine.definition.stack import argument
from varengine.explain.definitions import context_of
from varengine.explain.words.effects import effect_sentences
from varengine.explain.words.narrator import Narrator
from varengine.expressions.lower import condition
from varengine.expressions.registry import ATTRIBUTES, EFFECTS, FUNCTIONS, NAMES, Phase
from varengine.expressions.statements import Effect, run
from varengine.expressions.syntax import Expression

GAME = """
extends: minichess
board: {zones: {yard: b2-c3}}
pieces: {queen: {values: {worth: 9}, moves: {slide: any, name: charge}}}
state:
  score: {per: player, type: number}
  tired: {per: piece, type: flag}
  cracked: {per: cell, type: flag}
  spot: cell
  trail: cells
  fallen: kind
  seen: kinds
  way: direction
  holder: side
define: {near(c): "distance(c, from) < 3", goal: last rank, two: 2, twin kind: {pawn: rook}, price: {royal: 3}}
rules:
  past:  # a position keeps only what some rule asks about
    turn: 2
    allow:
      - last_move.from or last_move.mover.pawn or last_move.victims or last_move.captures or us.last_move.to
      - changed_this_turn or repetitions > board_repetitions
"""
ATOMS = {
    "cell": [
        "to",
        "from",
        "c3",
        "spot",
        "mover",
        "partner",
        "none",
        "{cell} + {direction}",
        "at({cell})",
        "one({set})",
        *("last_move.from", "last_move.mover", "{side}.last_move.to", "home({cell})", "home({cell}, {side})"),
        *("stood({cell})", "stands({cell})", "at_turn_start({cell})"),
    ],
    "direction": ["forward", "left", "heading", "way", "(1, 2)", "-{direction}", "vector", "diagonal"],
    "side": ["us", "them", "white", "holder", "{cell}.owner", "{side}.opponent", "first_player"],
    "kind": [
        *("pawn", "royal", "fallen", "seen", "{cell}.kind", "[rook, queen]", "not pawn", "enemy"),
        *("friend and rook", "twin kind({cell})"),
    ],
    "number": [
        "0",
        "1",
        "two",
        "score",
        "length",
        "count({set})",
        "{cell}.rank",
        "{cell}.worth",
        "{number} + {number}",
        *("spent", "{side}.spent", "legs", "geometric_length", "price({kind})"),
    ],
    "set": [
        *("victims", "pieces", "cells", "path", "yard", "goal", "trail", "rim", "moves", "players", "kinds", "[]"),
        *("{side}.pieces", "{side}.royals", "around({cell})", "around({cell}, {direction})", "starts({kind})"),
        *(
            "({set} & {set})",
            "({set} & {kind})",
            "({set} | {cell})",
            "({set} - {set})",
            "(not {set})",
            "[{cell}, {cell}]",
        ),
        *("(x for x in {set} if {member})", "({cell} for x in {set})", "(x.kind for x in {set})", "(yard or rank 1)"),
        "({set} if {truth} else {set})",
        *("last_move.victims", "changed_this_turn"),
    ],
    "member": [
        "x.pawn",
        "x in {set}",
        "x in {kind}",
        "x != {cell}",
        "not {member}",
        "{member} and {member}",
        "{truth}",
    ],
    "truth": [
        *("captures", "charge", "checks", "true", "{cell}.tired", "{cell}.cracked", "{cell}.royal", "near({cell})"),
        *(
            "{set}",
            "{cell}",
            "{kind} in {set}",
            "{cell} in {set}",
            "{cell} not in {kind}",
            "{set} in {set}",
            "{number}",
        ),
        *("{set} in {kind}", "{side} in {set}", "{number} in 1..3", "{number} < {number} <= {number}", "{example}"),
        *(
            f"{{{type}}} {how} {{{type}}}"
            for type in ("cell", "direction", "side", "kind", "number", "set")
            for how in ("==", "!=")
        ),
        *("last_move.captures", "{kind}"),
        *("not {truth}", "({truth} or {truth})", "({truth} and {truth})", "afterwards({truth})", "empty({cell})"),
        *(
            "any({member} for x in {set})",
            "all({member} for x in {set})",
            "any({set})",
            "count({member} for x in {set}) > 1",
        ),
    ],
    "effect": [
        *(
            "remove({set})",
            "remove({cell})",
            "become({cell}, {kind})",
            "put({kind}, {set}, {side})",
            "put({cell}, {cell})",
        ),
        *("hand({kind})", "hand({set}, {side})", "block({set})", "convert({set}, {side})", "shift({cell}, {cell})"),
        *(each.example for each in EFFECTS.values()),
    ],
    "example": [each.example for table in (NAMES, FUNCTIONS, *ATTRIBUTES.values()) for each in table.values()],
}


def drawn(generator, type, depth=0):
    forms = [form for form in ATOMS[type] if depth < 4 or "{" not in form or type == "example"]
    form = generator.choice(forms)
    if type == "example":
        return f"({form})"
    return re.sub(r"\{(\w+)\}", lambda found: drawn(generator, found[1], depth + 1), form)


@pytest.mark.parametrize("count", [400, pytest.param(12_000, marks=pytest.mark.slow)])
def test_random_expressions(count):
    context = context_of(varengine.loads(f"{GAME}name: Trial {count}", engine="interpreter"))
    generator, said = random.Random(count), 0
    for number in range(count):
        is_effect = number % 4 == 0
        expression = Expression(argument(drawn(generator, "effect" if is_effect else "truth")))
        effects = (Effect(span=expression.span, call=expression),)
        context.vocabulary.terms_lowered = 0
        try:
            with context.code.collect():
                if is_effect:
                    run(context.move_scope(Phase.EFFECT, Const(0), Const(0), made=True), effects)
                else:
                    condition(context.move_scope(Phase.REQUIRE, Const(0), Const(0)), expression)
        except (varengine.VariantError, AssertionError):  # it does not load, or needs more than this bare scope
            continue
        narrator = Narrator(context)
        if is_effect:
            texts = effect_sentences(narrator, effects, "then")
        else:
            texts = [narrator.requirement(expression, "a move"), narrator.condition(expression)]
        assert not re.search(r"[`_{}\[\]<>=|&\0]|\w\(|\w\.\w|  ", " ".join(texts)), (str(expression), texts)
        said += not narrator.gaps
    assert said > count / 10
