"""The compiled game, and the engine that is linked from it."""

import copy
import pickle
import subprocess
import sys

import pytest

import varengine
from varengine.compiler import games
from varengine.compiler.link import link
from varengine.game import front_end, pickling
from varengine.game.access import game_of, loaded_of
from varengine.game.board import Variant
from varengine.game.loaded import LoadedGame
from varengine.storage.files import FileReader

pytestmark = pytest.mark.medium


def test_it_cannot_be_changed():
    game = game_of(varengine.load("chess"))
    for owner, field in ((game, "facts"), (game.facts, "null_move"), (game.world, "kinds"), (game.module, "binary")):
        with pytest.raises(AttributeError):
            setattr(owner, field, None)
    for mapping in (game.tables, game.functions, game.zones, game.world.states):
        with pytest.raises(TypeError):
            mapping["other"] = ()
    assert {type(table) for table in game.tables.values()} == {tuple}


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_copy_of_it_is_all_that_play_needs(engine, monkeypatch):
    loaded = loaded_of(varengine.load("chess", engine=engine))
    monkeypatch.delattr(front_end, "lower_game")
    board = Variant(LoadedGame(pickle.loads(pickle.dumps(loaded.game)), loaded.recipe, loaded.files)).board()
    assert board.perft(2) == 400
    if engine == "native":
        mate_in_two = board.variant.board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
        assert varengine.best(mate_in_two, depth=4).move.uci() == "a1a6"
        assert "Ra6" in str(varengine.solve(mate_in_two, "#2"))


def test_loading_copying_and_unpickling_give_the_same_variant():
    chess = varengine.load("chess")
    assert varengine.load("chess") is copy.copy(chess) is pickle.loads(pickle.dumps(chess)) is chess


def test_a_pickle_of_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(pickling, "FORMAT", pickling.FORMAT + 1)
        pickled = pickle.dumps(varengine.load("chess").board())
    with pytest.raises(varengine.Error, match="newer varengine"):
        pickle.loads(pickled)


def checked_copy(variant, monkeypatch):
    """From here on every module aborts on overflow, on an index outside its array, and on a bad shift."""
    monkeypatch.setattr(games, "link", lambda *arguments, **options: link(*arguments, **options | {"checked": True}))
    checked = Variant(front_end.compile_recipe(loaded_of(variant).recipe, FileReader()))
    assert len(game_of(checked).module.binary) > len(game_of(variant).module.binary)
    return checked


@pytest.mark.parametrize(
    ("name", "rules"), [("rococo", []), ("chess", ["crazyhouse"]), ("four-player", []), ("checkers", [])]
)
def test_play_and_search_stay_within_the_subset(name, rules, monkeypatch):
    usual = varengine.load(name, rules=rules).board()
    board = checked_copy(usual.variant, monkeypatch).board()
    assert board.perft(3) == usual.perft(3)
    for _ in range(30):
        for method in ("monte-carlo", "alpha-beta"):
            choice = varengine.best(board, level=3, method=method)
        board.push(choice.move)
        if board.outcome():
            break


@pytest.mark.parametrize(
    ("stipulation", "fen"),
    [
        ("#2", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"),
        ("h#2", "1b6/8/8/3k4/8/8/2N1K3/R7 b - - 0 1"),
        ("s#2", "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1"),
        ("pg2", "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1"),
    ],
)
def test_solving_stays_within_the_subset(stipulation, fen, monkeypatch):
    chess = varengine.load("chess")
    usual = str(varengine.solve(chess.board(fen), stipulation))
    assert str(varengine.solve(checked_copy(chess, monkeypatch).board(fen), stipulation)) == usual


def test_nothing_is_printed_when_python_ends_with_engines_alive():
    """If modules are kept alive, as a test runner does, Python empties wasmtime's before those imported earlier."""
    script = (
        "import sys, varengine\n"
        "from varengine import best, solve\n"
        "board = varengine.load('chess').board('kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1')\n"
        "solve(board, '#2'), best(board, depth=2)\n"
        "sys.kept = dict(sys.modules)\n"
    )
    run = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
