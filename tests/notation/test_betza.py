import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from varengine.notation.betza import MAX_BETZA_LENGTH, BetzaLeg, BetzaMove, parse_betza
from varengine.notation.betza_errors import BetzaError

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def only_leg(text):
    (move,) = parse_betza(text)
    (leg,) = move.legs
    return leg


@pytest.mark.parametrize(
    ("atoms", "jump", "count"),
    [
        ("WR", (0, 1), 4),
        ("FB", (1, 1), 4),
        ("D", (0, 2), 4),
        ("N", (1, 2), 8),
        ("A", (2, 2), 4),
        ("H", (0, 3), 4),
        ("CL", (1, 3), 8),
        ("ZJ", (2, 3), 8),
        ("G", (3, 3), 4),
    ],
)
def test_atoms(atoms, jump, count):
    for atom in atoms:
        vectors = only_leg(atom).vectors
        assert len(set(vectors)) == count
        assert {tuple(sorted(map(abs, vector))) for vector in vectors} == {jump}


def test_king_and_queen_are_compounds():
    assert set(only_leg("K").vectors) == set(only_leg("Q").vectors) == {*ORTHOGONAL, *DIAGONAL}


@pytest.mark.parametrize(
    ("text", "reach"),
    [("W", 1), ("K", 1), ("R", None), ("Q", None), ("NN", None), ("N0", None), ("W3", 3), ("R12", 12)],
)
def test_ranges(text, reach):
    assert only_leg(text).range == reach


@pytest.mark.parametrize(
    ("text", "vectors"),
    [
        ("fW", {(0, 1)}),
        ("fsW", {(0, 1), (-1, 0), (1, 0)}),
        ("frW", {(0, 1), (1, 0)}),
        ("rlW", {(-1, 0), (1, 0)}),
        ("vD", {(0, 2), (0, -2)}),
        ("fF", {(-1, 1), (1, 1)}),
        ("lF", {(-1, 1), (-1, -1)}),
        ("frF", {(1, 1)}),
        ("flbrF", {(-1, 1), (1, -1)}),
        ("fN", {(-1, 2), (1, 2)}),
        ("ffN", {(-1, 2), (1, 2)}),
        ("fsN", {(-2, 1), (2, 1)}),
        ("fhN", {(-2, 1), (-1, 2), (1, 2), (2, 1)}),
        ("vN", {(-1, 2), (1, 2), (-1, -2), (1, -2)}),
        ("fbN", {(-1, 2), (1, 2), (-1, -2), (1, -2)}),
        ("sN", {(-2, 1), (2, 1), (-2, -1), (2, -1)}),
        ("frN", {(2, 1)}),
        ("rfN", {(1, 2)}),
        ("rvN", {(1, 2), (1, -2)}),
        ("hrN", {(1, 2), (2, -1), (-1, -2), (-2, 1)}),
        ("fK", {(-1, 1), (0, 1), (1, 1)}),
        ("fsK", {(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0)}),
    ],
)
def test_directions(text, vectors):
    assert set(only_leg(text).vectors) == vectors


def test_modes():
    assert parse_betza("fmWfcF ifmnD") == [
        BetzaMove((BetzaLeg(((0, 1),)),), only="move"),
        BetzaMove((BetzaLeg(((-1, 1), (1, 1))),), only="capture"),
        BetzaMove((BetzaLeg(((0, 2),)),), only="move", initial=True, lame=True),
    ]
    assert [(move.only, move.hop) for move in parse_betza("mcRcpRgQ")] == [
        (None, None),
        ("capture", "cannon"),
        (None, "grasshopper"),
    ]


def test_bent_riders():
    assert parse_betza("[F-R]") == [BetzaMove((BetzaLeg(DIAGONAL, 1, False), BetzaLeg(ORTHOGONAL, None, True)))]
    griffon = [BetzaMove((BetzaLeg(DIAGONAL, 1, True), BetzaLeg(ORTHOGONAL, None, True)))]
    assert parse_betza("[F?R]") == parse_betza("t[FR]") == griffon
    legs = BetzaLeg(((0, 1),), 1, False), BetzaLeg(DIAGONAL, 1, True), BetzaLeg(ORTHOGONAL, 3, True)
    assert parse_betza("fc[W-F?R3]") == parse_betza("c[fW-F?R3]") == [BetzaMove(legs, only="capture")]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("", "", "empty"),
        ("WX", "X", "not a supported Betza atom"),
        ("WfzB", "z", "`z` (crooked)"),
        ("tW", "t", "`t`"),
        ("Wfm", "fm", "an atom must follow"),
        ("3W", "3", "follows its atom"),
        ("W1000", "1000", "at most 999"),
        ("W+F", "+", "cannot stand here"),
        ("F-R", "-", "`[F-R]`"),
        ("W[F-R", "[", "never closed"),
        ("[F]", "[F]", "2 to 8 legs"),
        ("[FR]", "[FR]", "`-` or `?`"),
        ("[F-fR]", "f", "not supported on this leg"),
        ("[mF-R]", "m", "not supported on this leg"),
        ("pgR", "pg", "two ways to hop"),
        ("mhN", "h", "no direction"),
        ("hrF", "hr", "oblique"),
        ("sfN", "sf", "`fs`"),
        pytest.param("W" * MAX_BETZA_LENGTH + "F", "F", "longer than", id="long"),
    ],
)
def test_mistakes_are_placed_and_named(text, place, words):
    with pytest.raises(BetzaError) as caught:
        parse_betza(text)
    assert text[caught.value.start : caught.value.end] == place
    assert words in str(caught.value)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"WFNKRXfblrvshmcpgtz03[]-? é²", "[F-R]", "t[W", "?B]"]), max_size=8).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        moves = parse_betza(text)
    except BetzaError as error:
        assert 0 <= error.start <= error.end <= len(text)
        assert error.hint
    else:
        assert all(leg.vectors for move in moves for leg in move.legs)
        assert all(move.legs[-1].may_stop for move in moves)
