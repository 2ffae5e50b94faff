"""`let`, `cases`, named stages, a rule's own `define`, and changes to inherited moves."""

import pytest
from support import placement, played, ucis

import varengine


def after(effect):
    return f"rules:\n  tested:\n    after:\n      {effect}\n"


def test_a_name_keeps_its_value_while_the_board_changes(chess_with):
    effect = """let:
        near ones: p for p in pieces if p in around(to)
        first one: one(near ones)
        how many: count(near ones)
      do: [remove(near ones), 'put(first one, around(e5) if how many == 2 else none)', 'put(queen, near ones)']"""
    board = played(chess_with(after(effect), "7k/8/8/8/8/b7/n7/1R5K"), "Rb2")
    assert placement(board) == "7k/8/3nnn2/3n1n2/3nnn2/Q7/QR6/7K"


def test_let_comes_after_for_and_before_if_and_else(chess_with):
    effect = "{for: 'c in {a4, b4}', let: {up: c + forward}, if: c == a4, do: block(up), else: 'put(pawn, up)'}"
    assert placement(played(chess_with(after(effect), "7k/8/8/8/8/8/8/K7"), "Kb1")) == "7k/8/8/*P6/8/8/8/1K6"


CASES = """cases:
        - {if: captures, do: 'become(mover, queen)'}
        - {if: to.queen, do: remove(to)}
        - {if: to in rim, choose: 'k in {knight, bishop}', do: 'become(mover, k)'}
        - block(from)"""


@pytest.mark.parametrize(
    ("move", "result"),
    [("Rxb5", "7k/8/8/1Q6/8/8/8/7K"), ("b2a2n", "7k/8/8/1n6/8/8/N7/7K"), ("Rb3", "7k/8/8/1n6/8/1R6/1*6/7K")],
)
def test_only_the_first_case_that_holds_happens(chess_with, move, result):
    assert placement(played(chess_with(after(CASES), "7k/8/8/1n6/8/8/1R6/7K"), move)) == result


@pytest.mark.slow
def test_stored_sets_are_given_back():
    effect = """cases:
        - {let: {free: cells - pieces}, if: count(free) > 99, do: block(free)}
        - {let: {own: us.pieces}, do: 'become(own, none)'}"""
    assert varengine.loads("extends: chess\n" + after(effect)).board().perft(4) == 197_281


@pytest.mark.parametrize(
    ("first", "second"), [("before promotion", "usual"), ("removal", "Rebirth"), ("25", "rebirth")]
)
def test_stages_have_names(chess_with, first, second):
    text = f"rules:\n  a: {{stage: {second}, after: 'put(rook, from)'}}\n"
    text += f"  b: {{stage: {first}, after: 'put(queen, from)'}}"
    assert played(chess_with(text), "e4").piece_at("e2") == "Q"


def test_a_rules_definitions_stay_in_its_file(folder):
    (folder / "parent.yaml").write_text("extends: chess\nrules: {short: {define: {far: length > 1}, require: not far}}")
    (folder / "child.yaml").write_text(
        "extends: parent.yaml\nboard: {zones: {far: files a-d}}\nrules: {b: {require: to in far}}"
    )
    assert ucis(varengine.load("child.yaml", engine="interpreter").board()) == [
        "a2a3",
        "b1a3",
        "b1c3",
        "b2b3",
        "c2c3",
        "d2d3",
    ]


CASTLES = "6k1/8/8/8/8/8/8/R3K2R w - - 0 1 may_castle=a1,e1,h1"


def targets(board, origin):
    return sorted(move.target for move in board.legal_moves if move.origin == origin)


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ("remove_moves: step", "c1 g1"),
        ("remove_moves: [step, {castle: rook, to: G1}]", "c1"),
        ("remove_moves: step, add_moves: {step: forward}", "c1 e2 g1"),
        ("add_moves: {leap: [0, 3]}", "b1 c1 d1 d2 e2 e4 f1 f2 g1"),
    ],
)
def test_one_inherited_move_is_removed_or_added(chess_with, keys, reached):
    assert targets(chess_with(f"pieces: {{king: {{{keys}}}}}", CASTLES), "e1") == reached.split()


def test_a_library_piece_loses_a_move_too(chess_with):
    assert len(chess_with("pieces: {pawn: {use: pawn, remove_moves: passable}}").legal_moves) == 12


def test_each_file_changes_what_the_one_before_has_left(folder):
    (folder / "a.yaml").write_text("extends: chess\npieces: {queen: {like: [rook, knight]}}")
    (folder / "b.yaml").write_text(
        "extends: a.yaml\npieces: {queen: {add_moves: [{step: diagonal, name: short hop}, {like: camel}]}}"
    )
    (folder / "c.yaml").write_text("extends: b.yaml\npieces: {queen: {remove_moves: [short hop, {like: rook}]}}")
    board = varengine.load("c.yaml", engine="interpreter").board("6k1/8/8/8/8/8/8/Q6K")
    assert targets(board, "a1") == ["b3", "b4", "c2", "d2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (after("{let: {to: from}, do: remove(to)}"), ("bad-name", "to")),
        (after("{let: {a: b, b: from}, do: remove(a)}"), ("unknown-name", "b")),
        (after("{let: {a: 'reach(rook, to)'}, do: remove(to)}"), ("type-mismatch", "reach(rook, to)")),
        (after("[{let: {a: from}}, remove(to)]"), ("missing-key", "{let: {a: from}}")),
        (after("cases: [remove(to), remove(from)]"), ("bad-cases", "remove(to)")),
        (
            after("cases: {if: captures, do: remove(to), else: remove(from)}"),
            ("bad-cases", "{if: captures, do: remove(to), else: remove(from)}"),
        ),
        (after("{cases: remove(to), do: remove(from)}"), ("bad-cases", "{cases: remove(to), do: remove(from)}")),
        ("rules: {a: {stage: rebrith}}", ("unknown-value", "rebrith")),
        ("pieces: {king: {remove_moves: hop}}", ("nothing-to-remove", "hop")),
        ("pieces: {king: {like: rook, add_moves: {step: any}}}", ("nothing-inherited", "like")),
        ("pieces: {new: {letter: W, add_moves: {step: any}}}", ("nothing-inherited", "{step: any}")),
    ],
)
def test_misuse_is_located(fault, text, expected):
    assert fault(text) == expected


def test_a_name_with_an_operator_in_it_needs_underscores():
    text = "extends: chess\ndefine: {in reach: length < 3}\nrules: {short: {require: in reach}}"
    with pytest.raises(varengine.VariantError, match="write `in_reach`"):
        varengine.loads(text, engine="interpreter")
