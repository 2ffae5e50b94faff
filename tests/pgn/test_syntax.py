import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from varengine.diagnostics import PgnError, Span
from varengine.pgn.parser import read_records
from varengine.pgn.text import MAX_PGN_SIZE, MAX_VARIATION_DEPTH, GameText, MoveText
from varengine.pgn.writer import write_pgn

MOVES = [
    *("e4", "Nb1-d2", "a9a10", "O-O+", "0-0", "0-0-0", "e8=Q#", "P@e4", "@e4", "+Bxh8=+B", "R<>c4", "Rc3*c4", "Nc3*"),
    *("Nxh5:d5,f5", "Bxe5[+pe7,-d4]+", "e1g1/f1", "A'c3", "NAa1", "c3xe5xg7", "--", "0000", "♘f3"),
]
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def parse_pgn(text, name=None):
    games = list(read_records(text, name))
    for game in games:
        if isinstance(game, PgnError):
            raise game
    return games


def one(text):
    (game,) = parse_pgn(text)
    return game


def texts(game):
    return [move.text for move in game.moves]


def nested(depth):
    return "e4 " + "(d4 " * depth + ")" * depth


@pytest.mark.parametrize("move", MOVES)
def test_a_move_is_opaque_text(move):
    assert one(f"1.{move} {move}!({move})*").moves == [
        MoveText(move),
        MoveText(move, nags=[1], variations=[[MoveText(move)]]),
    ]


@pytest.mark.parametrize(
    ("text", "opens"),
    [("7.e5", True), ("7 e5", True), ("7...e5", False), ("7. ... e5", False), ("7… e5", False), ("7.\xa0e5", True)],
)
def test_move_numbers(text, opens):
    assert [(move.text, move.number, move.opens) for move in one(text).moves] == [("e5", 7, opens)]


def test_en_passant_marks_are_dropped():
    assert texts(one("exd6 e.p. cxd6e.p. exf6 e.p.+ axb6 ep bxc6 e.p")) == ["exd6", "cxd6", "exf6", "axb6", "bxc6"]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("e4 1-0", "1-0"),
        ("e4 0–1", "0-1"),
        ("e4 ½-½", "1/2-1/2"),
        ("e4 1/2–1/2", "1/2-1/2"),
        ("e4 0-0-1-0", "0-0-1-0"),
        ("e4 1 - 0", "1-0"),
        ("e4 0:1", "0-1"),
        ("e4 0.5-0.5", "1/2-1/2"),
        ('[Result "0-0"] e4 0-0', "*"),
        ('[Result "+/-"] e4 +/-', "*"),
        ("e4", "*"),
        ('[Result "0-1"] e4', "0-1"),
        ('[Result "?"] e4', "*"),
    ],
)
def test_results(text, result):
    assert (texts(one(text)), one(text).result) == (["e4"], result)


def test_annotations():
    game = one("%skip (\n{Old\n game} 1. e4!? $14 {a} ; b }\n({or} 1. d4?? d5 (1... f5?!)) {c} e5! Nf3? Nc6!! () *")
    assert game.comment == "Old game"
    other = [MoveText("d4", before="or", nags=[4]), MoveText("d5", variations=[[MoveText("f5", nags=[6])]])]
    assert game.moves[0] == MoveText("e4", "a b } c", nags=[5, 14], variations=[other])
    assert game.moves[1:] == [MoveText("e5", nags=[1]), MoveText("Nf3", nags=[2]), MoveText("Nc6", nags=[3])]


@pytest.mark.parametrize(
    ("comment", "read"),
    [
        ("{a\n% b } x\nc}", "a c"),
        ("{a\r\n%{b} (\r\n% }\r\nc}", "a c"),
        ("{[\n%clk 0:01:00]}", "[ %clk 0:01:00]"),
        ("{50\n% of\ngames}", "50 % of games"),
    ],
)
def test_a_percent_line_inside_a_comment(comment, read):
    first, second = parse_pgn(f'[A "1"]\n1. e4 {comment} e5 {{last}} *\n[A "2"]\n1. d4 *', "g")
    assert first.moves == [MoveText("e4", read), MoveText("e5", "last")]
    assert str(second.moves[0].span) == f"g:{4 + comment.count(chr(10))}:4"


def test_several_games():
    text = '; head\n[A "1"]\n1. e4 1-0 {won}\n\n1. d4\n[A "3"]\n*\n[A "4"]\n'
    assert parse_pgn(text) == [
        GameText({"A": "1"}, [MoveText("e4", "won")], "head", "1-0"),
        GameText({}, [MoveText("d4")]),
        GameText({"A": "3"}),
        GameText({"A": "4"}),
    ]
    assert parse_pgn(" \n{nothing}") == []


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5\n\n1. d4 d5", ["e4 e5", "d4 d5"]),
        ("1. e4 {long}\n\n1. ... e5\n\n2. d4", ["e4 e5 d4"]),
        ('Club games (2024)!\n\n[A "1"]\n1. e4 1-0\n-----\nRound 2\n[A "2"]\n1. d4 0-1\nThe end', ["e4", "d4"]),
        ('e4 e5\n[A "1"]\n1. d4 * c4 * 1. hello', ["e4 e5", "d4", "c4", "hello"]),
        ('[Result "+/-"]\n+/-\n[Result "0-0"]\n1. 0-0 e5 0-0\n[Result "*"] 0-0', ["", "0-0 e5", "0-0"]),
        ('[A "1"]\n1. e4 {see\n[A "2"]\n} e5', ["e4 e5"]),
    ],
)
def test_where_games_begin_and_end(text, games):
    assert [" ".join(texts(game)) for game in parse_pgn(text)] == games


def test_a_malformed_game_leaves_the_others():
    text = '[A "1"]\n1. e4 *\n\n[A "2"]\n[B "2"]\n1. e4 (1. d4 *\n\n[A "3"]\n1. c4 *\n[A "4"]\ne4!!!'
    first, second, third, fourth = read_records(text, "g")
    assert (texts(first), texts(third), str(third.moves[0].span)) == (["e4"], ["c4"], "g:9:4")
    assert str(second).startswith("g:6:7: this variation is never closed")
    assert str(fourth).startswith("g:11:3: an annotation")


@pytest.mark.parametrize("value", ['The "Immortal" Game', 'Ann "Rook"', "C:\\games\\"])
def test_a_tag_need_not_escape(value):
    assert one(f'[Event "{value}"] [Site "?"] *').tags == {"Event": value, "Site": "?"}


def test_annotations_as_databases_write_them():
    other = [MoveText("d4", nags=[142]), MoveText("d5", "1-0")]
    assert one("1. e4± N ($142 1. d4 d5 1-0) e5□\u200b").moves == [
        MoveText("e4", nags=[16, 146], variations=[other]),
        MoveText("e5", nags=[7]),
    ]


def test_spans_with_a_byte_order_mark_and_crlf():
    (game,) = parse_pgn('\ufeff[Event "a \\"b\\" \\\\ \\c"]\r\n\r\n1. e4 e5\r\n', "g.pgn")
    assert game.tags == {"Event": 'a "b" \\ \\c'}
    assert (str(Span(*game.tag_places["Event"])), str(game.moves[1].span)) == ("g.pgn:1:9", "g.pgn:3:7")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("1. e4 {oops", "1:7: this comment is never closed"),
        ("1. e4 }", "1:7: this `}` closes no comment"),
        ("1. e4\n(1. d4 (1. c4) d5", "2:1: this variation is never closed"),
        ("1. e4 (1. d4 1-0", "1:7: this variation is never closed"),
        ('1. e4 (1. d4\n[A "b"]', "1:7: this variation is never closed"),
        ("1. e4)", "1:6: this `)` closes no variation"),
        ("(1. e4)", "1:1: a variation must follow a move"),
        ("e4 ($1)", "1:5: an annotation must follow a move"),
        ("e4 $256", "1:4: an annotation is one of"),
        ("e4!!!", "1:3: an annotation is one of"),
        ("e4 $", "1:4: `$` must be followed"),
        ("[Event Casual]", "1:8: a tag is written"),
        ('[Event "Casual]\n1. e4', "1:8: a tag is written"),
        ('[Event "a"\n1. e4', "1:1: a tag is written"),
        ('[A "1"]\n[A "2"]', "2:2: this tag already has another value"),
        ("e\x004\x00", "1:2: a zero byte"),
        ("e4 \x07", "1:4: the character '\\x07'"),
    ],
)
def test_errors_name_place_and_cause(text, start):
    with pytest.raises(PgnError) as caught:
        parse_pgn(text, "g")
    assert str(caught.value).startswith(f"g:{start}")
    assert str(caught.value).endswith("^")


def test_nesting_limit():
    game = one(nested(MAX_VARIATION_DEPTH) + " (c4)")
    assert one(write_pgn(game)) == game
    with pytest.raises(PgnError, match=":1:404: variations are nested more than 100 deep"):
        parse_pgn(nested(5000))
    with pytest.raises(PgnError, match="nested more than 100 deep"):
        write_pgn(GameText(moves=[MoveText("e4", variations=[game.moves])]))


def test_parentheses_in_text_do_not_nest():
    many = "(" * 200
    assert texts(one(f'%{many}\n[A "\\"{many}"] e4 {{{many}}} ;{many}\ne5')) == ["e4", "e5"]


def test_size_limit():
    with pytest.raises(PgnError, match="larger than the limit"):
        parse_pgn(" " * (MAX_PGN_SIZE + 1))
    with pytest.raises(PgnError, match="larger than the limit"):
        parse_pgn(b" " * (MAX_PGN_SIZE + 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_decoding(encoding):
    assert one("{Réti’s} ½–½".encode(encoding)) == GameText(comment="Réti’s", result="1/2-1/2")


def test_broken_utf_16():
    with pytest.raises(PgnError, match=r"<pgn>:1:3: .*UTF-16"):
        parse_pgn("e4".encode("utf-16") + b"x")


def test_writing():
    text = '[Event "a \\"b\\""]\n\n{Start} 1. e4 $1 {good} 1... e5 ({or} 1... c5 2. Nf3) 2. Nf3 Nc6 1-0\n\n'
    assert write_pgn(one(text)) == text


def test_numbering_three_sides():
    moves = [MoveText(f"a{ply}", number=ply // 3 + 1, opens=ply % 3 == 0) for ply in range(1, 7)]
    assert write_pgn(GameText(moves=moves)) == "1... a1 a2 2. a3 a4 a5 3. a6 *\n\n"


def test_awkward_text_stays_text():
    game = GameText({"A": 'x"]\n[B "\\'}, [MoveText("e4", "} 1-0\n[C")], "%" + " %%%" * 40)
    text = write_pgn(game)
    assert not any(line.startswith("%") for line in text.splitlines())
    assert one(text) == GameText({"A": 'x"] [B "\\'}, [MoveText("e4", "} 1-0 [C")], game.comment)


@pytest.mark.parametrize(
    "game",
    [
        GameText({"two words": ""}),
        GameText(result="won"),
        GameText(moves=[MoveText("e4 e5")]),
        GameText(moves=[MoveText("%e4")]),
        GameText(moves=[MoveText("e4", nags=[-1])]),
    ],
)
def test_what_pgn_cannot_hold_is_refused(game):
    with pytest.raises(PgnError):
        write_pgn(game)


def test_a_long_game():
    game = GameText(moves=[MoveText("Nf3", number=ply // 2 + 1, opens=ply % 2 == 0) for ply in range(3000)])
    assert one(write_pgn(game)) == game
    assert one(write_pgn(game)).moves[-1].number == 1500


comments = st.lists(st.text('{}[]()%;"\\$*1-0é', min_size=1, max_size=12), max_size=15).map(" ".join)


def lines(variations):
    move = st.builds(
        MoveText,
        st.sampled_from(MOVES),
        comments,
        nags=st.lists(st.integers(0, 255), max_size=2),
        variations=variations,
        number=st.integers(0, 200),
        opens=st.booleans(),
    )
    return st.lists(move, min_size=1, max_size=3)


@settings(seeded, max_examples=100)
@given(comments, comments, lines(st.lists(lines(st.just([])), max_size=2)))
def test_written_games_read_back(value, comment, moves):
    for variation in moves[0].variations:
        variation[0].before = value
    game = GameText({"Event": value}, moves, comment, "1/2-1/2")
    text = write_pgn(game)
    assert one(text) == game
    assert max(map(len, text.splitlines()[1:])) < 80
    assert not any(line.startswith((" ", "%", "[")) or line.endswith(" ") for line in text.splitlines()[1:])


@settings(seeded, max_examples=1000)
@given(st.lists(st.sampled_from([*'[](){};%"\\$!?.*…½-\n \0', "e4 ", "1", "1-0 ", '[A "b"]', "e.p."]), max_size=12))
def test_any_text_is_read_or_refused(fragments):
    try:
        games = parse_pgn("".join(fragments), "g")
    except PgnError as error:
        assert str(error).startswith("g:")
    else:
        games = [game for game in games if "text='%" not in repr(game)]  # no move of any game starts so
        assert [one(write_pgn(game)).result for game in games] == [game.result for game in games]
