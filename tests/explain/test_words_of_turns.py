"""The sentences for turns, control, pushes, borrowed legs, maps, `let`, `cases` and the past."""

import pytest
from support import played

import varengine
from varengine.explain.rulebook import rulebook
from varengine.explain.sources import quotations, terms, written

GAME = """
name: Trial
board: 4x4
setup: 3k/p3/4/R1P1
check: false
end: {no_pieces: loss}
pieces:
  king: {letter: K, moves: {step: any}}
  rook: {letter: R, moves: {slide: orthogonal}}
  pawn: {letter: P, moves: {step: forward}}
state:
  score: {per: player, type: number}
define:
  other face: {cycle: [pawn, rook]}
  worth: {pawn: 1, rook: 5}
"""


def load(rule, game=GAME):
    lines = "".join(f"\n    {line}" for line in rule.splitlines())
    return varengine.loads(f"{game}rules:\n  trial:{lines}", engine="interpreter")


def chapter(variant, heading="rules"):
    entries = rulebook(variant)[heading]
    assert not any(entry.gaps for entry in entries)
    return {entry.name: " ".join(entry.sentences) for entry in entries}


def words(rule, game=GAME):
    return chapter(load(rule, game))["trial"]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (
            "{let: {old: score}, set: {them.score: old}}",
            "the opponent's count “score” becomes the player's count “score”.",
        ),
        (
            "{let: {old: score}, do: [{set: {score: 0}}, {set: {them.score: old}}]}",
            "first the player's count “score” is noted as “old”, and then the player's count “score” becomes 0, and "
            "the opponent's count “score” becomes the number “old”.",
        ),
        (
            "{let: {near: around(to) & enemy, step: 2}, do: [{set: {score: step}}, remove(near)]}",
            "first the enemies next to where the move ends are noted as “near”, and then the player's count “score” "
            "becomes 2, and every piece noted as “near” is removed from the board.",
        ),
        (
            "{cases: [{if: captures, do: remove(mover)}, {if: mover.pawn, set: {score: 1}}, {set: {score: 2}}]}",
            "only the first of these that applies happens: (1) if the move captures, the moving piece is removed from "
            "the board; (2) if the moving piece is a pawn, the player's count “score” becomes 1; (3) in any other "
            "case, the player's count “score” becomes 2.",
        ),
        (
            "'become(mover, other face(mover))'",
            "the moving piece changes its kind (a pawn becomes a rook and a rook a pawn; any other piece stays as "
            "it is).",
        ),
    ],
)
def test_effects(effect, expected):
    assert words(f"after: {effect}") == f"After a move, {expected}"


@pytest.mark.parametrize(
    "rule",
    [
        "after: {if: captures, cases: [{if: mover.pawn, do: remove(mover)}], else: block(from)}",
        "after: {cases: [{if: captures, do: {if: mover.pawn, do: remove(mover)}}, block(from)]}",
        "after: {do: [{cases: [{if: captures, do: remove(mover)}]}, block(from)]}",
        "after: {let: {odd: score % 2}, do: [remove(mover), {set: {score: odd}}]}",
        "after: {let: {score: 3}, set: {score: score + 1}}",
        "allow: stood(to) != mover",
        "turn: {budget: 2, cost: length % 2}",
    ],
)
def test_what_has_no_plain_words_is_a_gap(rule):
    (entry,) = rulebook(load(rule))["rules"]
    assert entry.gaps and "not described" in entry.sentences[0]


def test_maps_and_home_cells_are_explained_once_if_a_sentence_names_them():
    rules = chapter(load("after: {for: v in victims, set: {score: worth(v)}, do: 'put(other face(v), home(v))'}"))
    assert "the “other face” of that piece appears on the “home cell” of that piece" in rules["trial"]
    assert rules["other face"] == "The “other face” of a pawn is a rook and of a rook a pawn. Other kinds have none."
    assert rules["worth"] == "The “worth” of a pawn is 1 and of a rook 5. For any other kind it is 0."
    assert rules["home cell"].startswith("The “home cell” of a piece is the nearest cell")
    assert list(chapter(load("allow: captures"))) == ["trial"]


def test_conditions():
    expected = {
        "to != last_move.from": "it ends where the previous move started",
        "from != us.last_move.to": "it starts where the player's previous move ended",
        "not them.last_move.captures": "the opponent's previous move captured",
        "last_move.heading != forward": "the previous move went forward",
        "not last_move.mover.pawn": "the piece that made the previous move is a pawn",
        "not stood(to)": "the cell where the move ends held a piece before the move",
        "not stands(a1).rook": "the piece that stands on a1 (a4 for Black) once the move is made is a rook",
        "not at_turn_start(a1).king": "the piece that stood on a1 (a4 for Black) when the turn began is a king",
        "from not in changed_this_turn": "it starts on a cell that differs from the start of the turn",
        "not repetitions >= 3": "it leads to a position that has occurred at least two times before",
        "not board_repetitions > 1": "it leads to an arrangement of the pieces that has occurred before",
        "not ends_turn": "it ends the turn",
        "not controlled": "it is made with another player's piece",
        "not (pushes and pulls)": "it is a push and is a pull",
        "legs != 2": "it has exactly two legs",
        "not geometric_length > 2000": (
            "the straight-line distance that the move's pieces go (in thousandths of a cell) is greater than 2000"
        ),
    }
    variant = load("allow:" + "".join(f"\n- {each}" for each in expected))
    assert rulebook(variant)["rules"][0].sentences == [
        f"A move is not allowed if {each}." for each in expected.values()
    ]


def test_declared_names_hide_built_in_ones():
    game = GAME.replace("state:", "state:\n  legs: number\n  spent: number\n  pushes: flag") + "  home: {pawn: 2}\n"
    assert words("allow: [legs == 0, spent == 0, not pushes, home(mover) < 2]", game) == (
        "A move is allowed only if the count “legs” is 0. A move is allowed only if the count “spent” is 0. "
        "A move is not allowed if the game is marked “pushes”. "
        "A move is allowed only if the “home” of the moving piece is less than 2."
    )


def test_without_a_move_at_hand_the_last_move_is_the_one_just_made():
    variant = load("settle: {if: last_move.mover.rook, do: remove(last_move.to)}")
    assert "if the piece that made the latest move is a rook" in chapter(variant)["trial"]
    assert played(variant.board(), "a1a2").fen().startswith("3k/p3/4/2P1 ")


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("turn: 2", "A turn has two moves."),
        ("after: hand(one(pawn))", "After a move, a pawn goes into the player's hand."),
        (
            "most: vector.geometric_length",
            "A player must choose a move in which the piece goes as far as possible, measured in a straight line.",
        ),
        ("turn: {budget: 2, ends: captures, about: Move twice.}", "Move twice."),
        (
            "turn: {budget: 4, cost: 2 if captures else 1, ends: mover.pawn}",
            "In a turn, a player has four points to spend on moves, and goes on until none is left. No move may cost "
            "more than is left. Once a move is made, its cost in points is 2 if the move captures; otherwise 1. "
            "After a move, the turn ends early if the moving piece is a pawn.",
        ),
        (
            "turn: move_number\nallow: spent == 0 or not captures",
            "A move that captures is allowed only if the player has made no move yet in this turn. A player goes on "
            "moving until they have made as many moves as the turn's limit, and may not go beyond it. Once a move is "
            "made, that limit is the move number.",
        ),
        (
            "define: {far: length > 2}\nallow: not far",
            "A move is not allowed if it is more than two steps or leaps long.",
        ),
    ],
)
def test_keys_of_rules(rule, expected):
    assert words(rule) == expected


def test_a_move_outside_the_rule_ends_the_turn():
    variant = load("turn: 2\npieces: rook")
    assert "A move to which this rule does not apply ends the turn." in chapter(variant)["trial"]
    assert [played(variant.board(), move).turn for move in ("a1a2", "c1c2")] == ["white", "black"]
    assert chapter(variant, "state")["spent"] == "The number of moves that the player has already made in this turn."


def test_control():
    variant = load("control: pawn\nafter: put(king, from)")
    text = chapter(variant)["trial"]
    assert "A player may also move any enemy pawn, as its owner could." in text
    assert text.endswith("for the effects that follow at once, its owner counts as the player.")
    assert played(variant.board(), "a3a2").fen().startswith("3k/k3/p3/R1P1 ")
    assert words("control: enemy\npieces: pawn\nsides: white").endswith("only for pawns, and only when White moves.")


@pytest.mark.parametrize(
    ("lasts", "expected"),
    [
        ("this turn", "It is forgotten at the end of the turn in which it is set."),
        ("2 turns", "It lasts for the rest of the turn in which it is set and for two more turns, whoever plays."),
        ("1", "It is forgotten after one more move."),
    ],
)
def test_how_long_state_lasts(lasts, expected):
    game = GAME.replace("state:", f"state:\n  tired: {{per: piece, type: flag, lasts: {lasts}}}")
    assert chapter(load("turn: 2", game), "state")["tired"].endswith(f"for each piece. {expected}")


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (
            "{slide: any, capture: push, prey: pawn}",
            "It may push the first piece in its way, if that is an enemy pawn: it lands there, and that piece goes one "
            "cell straight on, to a cell that must be empty. A pushed piece is not taken.",
        ),
        (
            "{step: any, capture: {by: pull, along: diagonal, if: victim.pawn}, only: capture}",
            "it may pull an enemy that stands one cell from where it starts, diagonally: that piece follows onto the "
            "cell that it left. It pulls a piece only if that piece is a pawn. A pulled piece is not taken. "
            "It never lands on another piece. It may make this move only to pull.",
        ),
        (
            "{step: any, capture: {by: push, along: sideways}}",
            "that piece goes one cell sideways, to an empty cell of the player's choice. A pushed piece is not taken.",
        ),
        ("{drop: true, as: [rook, king]}", "If the player chooses, it arrives as a rook or a king instead."),
        ("{drop: true, as: other face(mover)}", "it arrives as the “other face” of the dropped piece instead."),
    ],
)
def test_moves(move, expected):
    assert words(f"give: {move}").endswith(expected)


def test_a_chain_is_one_move_of_a_longer_turn():
    text = words("turn: 2\ngive: {step: any, only: capture, again: {victims: stay}}")
    assert "It may go on in the same move" in text
    assert "stay until the move ends" in text


def test_en_passant_lasts_for_a_whole_turn():
    text = words("turn: 2\ngive: [{slide: forward, passable: true}, {step: diagonal, capture: passing}]")
    assert "Until its owner's next turn, it can be taken en passant" in text
    assert "that an enemy has passed over in its last turn" in text


@pytest.mark.parametrize(
    ("imitate", "expected"),
    [
        (
            "{side: them, only: move}",
            "Each piece may move, without capturing, as if it belonged to the opponent, as well as in its own way.",
        ),
        (
            "{kinds: kinds, side: them, only: move, again: {only: capture, if: imitated in victims}}",
            "Each piece may make a move of several legs. First it must move, without capturing, like any kind of "
            "piece, as if it belonged to the opponent. From there it must capture in its own way. With this leg, the "
            "move is allowed only if it takes a piece of the kind whose move it used for the first leg. No leg may end "
            "where the move began, unless it has captured. It keeps its usual moves.",
        ),
        (
            "{only: capture, instead: true, again: {kinds: victims, only: move, optional: to in rim, "
            "again: {kinds: pawn, optional: true}}}",
            "Each piece may make a move of several legs. First it must capture in its own way. From there it must "
            "move, without capturing, like any piece that the move takes, where “the move” means the legs so far. It "
            "may stop before this leg if, up to there, the move ends on the rim of the board. From there it may move "
            "or capture like a pawn. No leg may end where the move began, unless it has captured. While there is "
            "something to imitate, it cannot capture in the usual way.",
        ),
    ],
)
def test_borrowed_legs(imitate, expected):
    assert words(f"imitate: {imitate}") == expected


def test_authors_see_every_expression():
    variant = load(
        "turn: {budget: 3, cost: worth(mover), ends: captures}\n"
        "after: {let: {goal: from}, cases: [{if: captures, do: remove(mover)}, block(goal)]}"
    )
    assert [each.text for each in quotations(rulebook(variant)["rules"][0].spec)] == [
        *("let: goal: from", "if: captures", "do: remove(mover)", "cases: block(goal)"),
        *("budget: 3", "cost: worth(mover)", "ends: captures"),
    ]
    assert [(name.text, written(value)) for name, value in terms(variant)] == [("worth", "{pawn: 1, rook: 5}")]
