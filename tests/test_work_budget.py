"""All the work of a position draws on one budget, and Ctrl-C stops it."""

import os
import signal
import subprocess
import sys

import pytest
from costly_variants import PLACES, WITHOUT_DEEP_LOOPS, costly_variant, in_piece, in_rule, variant_file
from support import ENGINES, GAMES, ROOT, random_game

import varengine
from varengine.core.limits import MAX_WORK
from varengine.explain.diagrams import piece_diagram
from varengine.explain.samples import trials
from varengine.game.access import loaded_of, position_of
from varengine.game.perft import perft_in
from varengine.runtime import limits

NAMES_THE_CULPRIT = r"<text>:\d+:\d+.*units of work, because of `culprit`"
FOR_EVER = "all(a.x + h.x >= 0 " + " ".join(f"for {name} in cells" for name in "abcdefgh") + ")"
# Play reaches the costly rule only once a piece stands on e4, which is e5 as Black sees it.
AFTER_E4 = variant_file(in_rule(f"allow: 'empty(e5) or {FOR_EVER}', sides: black"))


def look_ahead(text, engine="native"):
    board = varengine.loads(text, engine=engine).board()
    board.outcome()
    board.perft(2)


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHOUT_DEEP_LOOPS)
def test_work_without_deep_loops(name):
    with pytest.raises(varengine.LimitError, match=NAMES_THE_CULPRIT):
        look_ahead(variant_file(WITHOUT_DEEP_LOOPS[name]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6 * len(PLACES)))
def test_costly_expressions_on_the_compiled_engine(seed):
    with pytest.raises(varengine.LimitError, match=NAMES_THE_CULPRIT):
        look_ahead(costly_variant(seed))


@pytest.mark.slow
@pytest.mark.parametrize("place", range(len(PLACES)))
def test_a_costly_expression_in_each_place(place, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORK", 2_000_000)  # the interpreter would take many minutes over the real one
    with pytest.raises(varengine.LimitError, match=NAMES_THE_CULPRIT):
        look_ahead(variant_file(PLACES[place][0].replace("COST", FOR_EVER)), "interpreter")


def test_a_costly_parameter_names_the_rule_that_uses_it(tmp_path):
    (rule := tmp_path / "picky.yaml").write_text("parameters: {test: true}\nrules: {picky: {allow: test}}")
    with pytest.raises(varengine.LimitError, match="because of `picky`"):
        varengine.load("chess", rules=[f"{rule}:test={FOR_EVER}"])


def test_the_blame_goes_to_the_costly_rule_and_not_to_one_that_asks_about_it():
    rules = f"rules: {{asker: {{sides: white, allow: replies > 0}}, culprit: {{sides: black, allow: '{FOR_EVER}'}}}}"
    with pytest.raises(varengine.LimitError, match=NAMES_THE_CULPRIT):
        varengine.loads(variant_file(rules))


def test_a_game_goes_on_after_the_limit():
    board = varengine.loads(AFTER_E4).board()
    for ask in (lambda: board.push("e2e4"), lambda: board.perft(2)):
        with pytest.raises(varengine.LimitError, match=NAMES_THE_CULPRIT):
            ask()
    board.push("d2d4")
    assert len(board.legal_moves) == 20


@pytest.mark.slow
def test_each_position_has_a_budget_of_its_own():
    """Each of the 21 positions has 20 moves, with 64 ** 3 * 4 rounds for each. In all, that is several budgets."""
    loops = "for a in cells for b in cells for c in cells for d in 1..4"
    board = varengine.loads(variant_file(in_rule(f"allow: 'all(a.x + b.x + c.x + d > 0 {loops})'"))).board()
    assert board.perft(2) == 400
    assert 21 * work_in(board) > MAX_WORK


def work_in(board):
    with loaded_of(board.variant).driver.pool.borrow(position_of(board)) as instance:
        perft_in(instance, position_of(board), 1)
        return instance.work_done


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_shipped_games_stay_far_below_the_budget(game):
    assert max(map(work_in, random_game(varengine.load(game).board(seed=1), 1, 150))) < MAX_WORK // 200


def test_a_diagram_gives_up_on_a_piece_that_is_costly_only_on_an_empty_board(monkeypatch):
    monkeypatch.setattr(trials, "MAX_DIAGRAM_WORK", 800_000_000)
    variant = varengine.loads(variant_file(in_piece("moves: {step: any, only: move, again: {legs: exactly 63}}")))
    with pytest.raises(varengine.LimitError, match=r"explain.*`culprit`"):
        piece_diagram(variant, "culprit")


# With a budget that lasts for minutes, only Ctrl-C can end the call. The child sends that to itself once it is at work.
INTERRUPTED = """
import os, signal, sys, threading
import varengine
from varengine.runtime import limits

limits.MAX_WORK = 10**13
board = varengine.loads(sys.argv[1], engine=sys.argv[2]).board()
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    board.push("e2e4")
except KeyboardInterrupt:
    board.push("d2d4")
    print(len(board.legal_moves))
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("engine", ENGINES)
def test_ctrl_c_stops_one_long_position(engine, tmp_path):
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}  # the changed limit must not reach the shared cache
    command = [sys.executable, "-c", INTERRUPTED, AFTER_E4, engine]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=ROOT, env=environment, check=False)
    assert (done.stdout, done.stderr, done.returncode) == ("20\n", "", 0)
