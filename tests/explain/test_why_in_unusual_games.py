"""`why` for pushes and pulls, `control`, turns of several moves, repetition, borrowed legs and drops.

tests/web/test_reasons.py asks the page about the same cases.
"""

from functools import cache
from typing import NamedTuple

import pytest
from support import ROOT, played

import varengine

SHOVERS = """
extends: chess
pieces:
  rook: {moves: {step: orthogonal, capture: [push, pull]}}
  bishop: {moves: {step: diagonal, capture: push, only: capture}}
  knight: {moves: {step: orthogonal, capture: pull, only: capture}}
"""
TEXTS = {
    "straight": SHOVERS,
    "endless": "extends: chess\npieces: {knight: {moves: {leap: [1, 2], only: move, again: {legs: any}}}}",
}


@cache
def load(game):
    if game in TEXTS:
        return varengine.loads(TEXTS[game])
    if (rule := ROOT / "examples" / "rules" / f"{game}.yaml").exists() or game == "marseillais":
        return varengine.load("chess", rules=[str(rule) if rule.exists() else game])
    return varengine.load(game if game == "checkers" else ROOT / "examples" / f"{game}.yaml")


class Case(NamedTuple):
    position: str  # a FEN or nothing, and after a bar the moves from there
    move: str
    code: str
    words: str

    def board(self, game):
        fen, _, moves = self.position.partition("|")
        return played(load(game).board(fen or None), moves)


CROWD = "r7/8/8/8/1md5/1DE5/2C5/R7"
LAST_STEP = "r7/8/8/2d5/2E5/8/8/R7|a1a2 a2a3 a3a4"
THIRD_TIME = "r6c/8/8/8/3C4/8/8/R7|d4d5 -- h8h7 -- d5d4 -- h7h8 -- d4d5 -- h8h7 -- d5d4 -- h7h8"
KO = "9/9/9/9/9/9/1Ss6/Ss1s5/1Ss6[Ss]|S@c2"
CASTLINGS = "rn2k2r/8/8/8/8/8/8/4KR2 w kq"
KNIGHT_ON_B6 = "7k/8/1n6/8/8/8/8/R6K"
PAWN_IN_HAND = "2k2/5/5/5/2K2[P]"
CASES_BY_GAME = {
    "arimaa": [
        Case(CROWD, "c3c4/c5", "legal", "goes to c4 and pushes the dog on c4 to c5"),
        Case(CROWD, "c3d3/c4", "legal", "goes to d3 and pulls the dog on c4 to c3"),
        Case(CROWD, "b3b4/b5", "cannot-push", "the camel on b4. It may push a piece only if the strength"),
        Case(CROWD, "c3c4/b4", "cannot-push", "the dog on c4 to b4, which is not empty"),
        Case(CROWD, "c3c4/d5", "cannot-push", "cannot push the dog on c4 to d5. It steps"),
        Case("r7/8/8/2r5/1mdr4/1DE5/2C5/R7", "c3c4", "cannot-push", "no empty cell to which it can push the dog"),
        Case(CROWD, "b3a3/b4", "cannot-pull", "the camel on b4 as it goes to a3. It may pull a piece only if"),
        Case(CROWD, "c3d3/b4", "cannot-pull", "the camel on b4 as it goes to d3. It steps"),
        Case(CROWD, "c3d3/d2", "cannot-pull", "no piece on d2 to pull"),
        Case(CROWD, "c4c5", "not-its-turn", "the dog on c4 is silver's"),
        Case("r7/8/8/3d4/3C4/8/8/R7", "d4d3/d5", "frozen", "frozen by the dog on d5"),
        Case(LAST_STEP, "c4c5/b5", "turn", "costs more than is left of the turn"),
        Case(LAST_STEP, "c4d4/c5", "turn", "A push or a pull counts as two"),
        Case("r7/8/8/8/3C4/8/8/R7|d4d5 d5d4", "--", "allow", "rule `repetition`: `not ends_turn"),
        Case(THIRD_TIME, "--", "allow", "rule `repetition`: `repetitions < 3`"),
        Case("|E@a1", "a1a2", "outranked", "rule `set-up`"),
    ],
    "straight": [
        Case("7k/8/8/8/8/p7/R7/7K", "a2a3/b3", "cannot-push", "the pawn on a3 to b3. It steps"),
        Case("7k/8/8/8/p7/p7/R7/7K", "a2a3", "cannot-push", "no empty cell"),
        Case("7k/8/8/8/8/8/pR6/7K", "b2a2", "cannot-push", "cannot push the pawn on a2. It steps"),
        Case("7k/8/8/8/8/8/pR6/7K", "b2b3/a2", "cannot-pull", "the pawn on a2 as it goes to b3"),
        Case("7k/8/8/8/8/8/1B6/7K", "b2c3", "nothing-to-take", "only to push, and there is no piece on c3"),
        Case("7k/8/8/8/8/8/1N6/7K", "b2b3", "nothing-to-take", "only to pull"),
    ],
    "go": [
        Case(KO, "S@b2", "allow", "rule `superko`"),
        Case(KO, "b2", "allow", "rule `superko`"),
        Case("9/9/9/9/9/9/9/s8/1s7[Ss]", "S@a1", "require", "must have a liberty"),
        Case("", "e5", "misnamed", "can be played as S@e5"),
    ],
    "kyoto-shogi": [
        Case(PAWN_IN_HAND, "P@a3+", "legal", "becomes a rook"),
        Case(PAWN_IN_HAND, "+P@a3", "no-such-move", "the letter of the piece in hand"),
        Case(PAWN_IN_HAND, "P@a3=N", "misnamed", "P@a3 or P@a3+"),
    ],
    "all-in": [
        Case("", "e7e5", "legal", "stands on rank 7"),
        Case("", "e7e4", "cannot-travel", "stands on rank 7"),
        Case("", "f8c5", "blocked", "bishop on f8 is blocked by the pawn on e7"),
        Case("", "g8e7", "occupied", "the pawn on e7, which is on black's side"),
        Case("", "e7d6", "nothing-to-take", "only to capture"),
        Case("", "Nd5", "cannot-travel", "No knight that white may move"),
        Case("|Nf3", "f3g1", "allow", "rule `all in`"),
        Case(CASTLINGS, "e8g8", "through-check", "across f8, which is attacked by the rook on f1"),
        Case(CASTLINGS, "e8c8", "blocked", "blocked by the knight on b8"),
        Case("4k3/8/8/r7/8/8/8/4K3 w", "a5e5", "check", "king on e1 open to the rook on e5"),
    ],
    "marseillais": [
        Case("7k/1p3p2/8/P5P1/8/8/8/K7 b - - 0 9|b5 f5 axb6", "gxf6", "legal", "takes the pawn on f5"),
        Case("7k/1p3p2/8/P5P1/8/8/8/K7 b - - 0 9|b5 f5 Kb1", "gxf6", "allow", "rule `marseillais`"),
        Case("8/3p4/8/K3P2r/8/8/8/7k b - - 0 9|d5 Kg1", "exd6", "check", "open to the rook on h5"),
        Case("7k/8/8/3pP3/8/8/8/K7 w - - 0 9", "exd6", "nothing-to-take", "only to capture"),
    ],
    "make-and-take": [
        Case(KNIGHT_ON_B6, "a1b3b6", "legal", "given by the rule `make and take`"),
        Case(KNIGHT_ON_B6, "a1b3", "chain", "cannot stop on b3"),
        Case("7k/8/8/n7/8/8/8/R6K", "a1a5", "require", "rule `make and take`"),
        Case("7k/8/8/n7/8/P7/8/R6K", "a1b3a5", "chain", "no legal move by that route"),
    ],
    # A sound route, which is one of too many.
    "endless": [Case("7k/8/8/8/8/8/8/1N5K", "b1c3d5f4h5g3e4c5", "misnamed", "too many routes to list")],
    "checkers": [Case("7m/8/8/8/3m4/8/1m6/M7", "a1c3e5g7", "chain", "cannot go on like that from e5")],
}
QUICK = ("arimaa",)


@pytest.mark.parametrize(
    ("game", "case"),
    [
        pytest.param(game, case, marks=() if game in QUICK else pytest.mark.slow, id=f"{game}-{case.move}")
        for game, cases in CASES_BY_GAME.items()
        for case in cases
    ],
)
def test_the_one_cause(game, case):
    (cause,) = varengine.why(case.board(game), case.move).causes
    assert (cause.code, case.words in cause.text) == (case.code, True), cause.text


@pytest.mark.slow
def test_control_of_some_kinds_leaves_the_others_to_their_owner():
    board = varengine.loads("extends: chess\nrules: {lent: {control: enemy & knight}}").board()
    assert [varengine.why(board, move).causes[0].code for move in ("g8g6", "e7e5")] == ["cannot-travel", "not-its-turn"]
