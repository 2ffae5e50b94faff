"""Self-play and its reports."""

import json
import math
import random
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner
from support import GAMES, random_game

import varengine
from varengine.cli import main
from varengine.playtesting import identity, workers
from varengine.playtesting.estimates import logistic, share
from varengine.playtesting.games import Settings, replay
from varengine.playtesting.tally import Tally

# White is one step nearer to the middle, and moves first. The statue cannot move, and nobody reaches the far corner.
RACE = """
name: "<i>Race</i> [bold]"
board: 5x7
pieces:
  runner: {letter: R, moves: [{betza: mW}, {name: vault, leap: [6, 6]}]}
  statue: {letter: S}
  ghost: {letter: G, moves: {betza: mF}}
setup: 2r2/5/5/5/5/2R2/S4
rules:
  forward_only: {require: to != c1}
  far_corner: {require: to != a7}
end:
  home: {wins: any(p in c4 for p in us.pieces)}
  repetition: draw
"""
QUICK = {"level": 1, "games": 6}


@pytest.fixture(scope="module")
def small():
    return varengine.load("minichess")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.yaml").write_text(RACE)
    return lambda *arguments: CliRunner().invoke(main, ["playtest", *arguments], catch_exceptions=False)


def test_the_report_agrees_with_the_records(small, tmp_path):
    report = varengine.playtest(small, games=12, level=1, max_plies=40, folder=tmp_path)
    assert json.loads((tmp_path / "report.json").read_text()) == report
    (found,) = report["versions"]
    games = list(varengine.pgn.read_games((tmp_path / "games.pgn").read_text()))
    results = Counter(game.headers["Result"] for game in games)
    assert [side["wins"] for side in found["sides"]] == [results["1-0"], results["0-1"]]
    assert found["sides"][0]["score"]["value"] == pytest.approx(0.5 + (results["1-0"] - results["0-1"]) / 24, abs=1e-4)
    assert found["unfinished"] == results["*"] and sum(found["endings"].values()) == 12
    assert found["lengths"] == [len(game.mainline_moves()) for game in games]
    assert found["branching_by_ply"][0] == len(small.board().legal_moves)
    moves = [move for game in games for move in game.mainline_moves()]
    for piece in found["pieces"]:
        own = [move for move in moves if move.piece == piece["name"]]
        assert (piece["moves"], piece["captures"]) == (len(own), sum(len(move.victims) for move in own))
    assert found["distinct_games"] > 9


def test_a_seed_gives_the_same_report_on_any_number_of_threads(small):
    one = varengine.playtest(small, threads=1, **QUICK)
    assert varengine.playtest(small, threads=3, **QUICK) == one
    assert varengine.playtest(small, seed=1, **QUICK)["versions"] != one["versions"]


def test_an_interrupted_run_plays_only_the_rest(small, tmp_path, monkeypatch):
    played, play_game = [], workers.play_game

    def counted(computer, instance, settings, number):
        played.append(number)
        return play_game(computer, instance, settings, number)

    whole = varengine.playtest(small, folder=tmp_path, threads=1, **QUICK)
    games_file = tmp_path / "games.jsonl"
    lines = games_file.read_text().splitlines(keepends=True)
    games_file.write_text("".join(lines[:5]) + lines[5][:30])
    monkeypatch.setattr(workers, "play_game", counted)
    for _ in range(2):
        assert varengine.playtest(small, folder=tmp_path, threads=1, **QUICK) == whole
        assert played == [5, 6]
    games_file.write_text(games_file.read_text().replace('"moves": "', '"moves": "a1a1 ', 1))
    with pytest.raises(varengine.Error, match=r"games\.jsonl: game 1 is damaged"):
        varengine.playtest(small, folder=tmp_path, **QUICK)


def test_a_folder_of_other_work_is_left_alone(small, tmp_path):
    varengine.playtest(small, folder=tmp_path / "run", **QUICK)
    before = {path: path.read_bytes() for path in (tmp_path / "run").iterdir()}
    with pytest.raises(varengine.Error, match="other files or settings"):
        varengine.playtest(small, folder=tmp_path / "run", seed=1, **QUICK)
    with pytest.raises(varengine.Error, match="holds other files"):
        varengine.playtest(small, folder=tmp_path, **QUICK)
    with pytest.raises(varengine.Error, match="cannot write"):
        varengine.playtest(small, folder=tmp_path / "run" / "games.pgn", **QUICK)
    assert {path: path.read_bytes() for path in (tmp_path / "run").iterdir()} == before


def test_a_folder_of_another_player_gives_its_report_but_is_not_extended(small, tmp_path, monkeypatch):
    report = varengine.playtest(small, folder=tmp_path, **QUICK)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(identity, "PLAYER_VERSION", identity.PLAYER_VERSION + 1)
        patch.setattr(workers, "play_game", lambda *_: pytest.fail("a game was played"))
        assert varengine.playtest(small, folder=tmp_path, **QUICK) == report
        with pytest.raises(varengine.Error, match=r"another version of varengine.*ask for at most 6 to get its report"):
            varengine.playtest(small, folder=tmp_path, level=1, games=7)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert varengine.playtest(small, folder=tmp_path, level=1, games=7)["games"] == 7


def test_it_finds_the_bias_and_the_idle_parts(run):
    (found,) = json.loads(run("race.yaml", "--games", "12", "--json").stdout)["versions"]
    assert found["sides"][0]["score"]["low"] > 0.5 and found["endings"] == {"home": 12}
    assert found["never_mattered"] == [
        "the statue never moved",
        "the ghost never stood on the board",
        "the runner's move `vault` was never played",
        "the rule `far_corner` never changed a move or a position",
        "no game ended by `repetition`",
    ]


def test_two_versions_are_compared_and_names_stay_text(run, tmp_path):
    (tmp_path / "later.yaml").write_text(RACE.replace("2r2/5/5/5/5/2R2", "5/5/2r2/5/5/2R2"))
    result = run("race.yaml", "later.yaml", "--games", "12", "-o", "out")
    assert (
        "race.yaml: The games favour white." in result.output and "later.yaml: The games favour black." in result.output
    )
    change = json.loads((tmp_path / "out/report.json").read_text())["changes"]["score of white"]
    assert change["value"] == -1 and change["high"] < 0
    assert "<i>Race</i> [bold]: The games" in run("race.yaml", "--games", "2", "-o", "one").output
    tags, parser = Counter(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag])
    parser.feed((tmp_path / "one/report.html").read_text(encoding="utf-8"))
    assert tags["svg"] == 4 and not tags.keys() & {"i", "script", "link", "img"}


def test_wrong_input_is_refused(run, small, monkeypatch):
    assert "over at the start" in run("minichess", "--fen", "k4/1Q3/1K3/5/5 b - - 0 1").output
    with pytest.raises(varengine.Error, match="number of games"):
        varengine.playtest(small, games=0)
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("minichess", "--scheduler", "anything")
    assert result.exit_code == 1 and "varengine[dask]" in result.output


def test_a_score_s_interval_covers_the_truth():
    chance = random.Random(0)
    estimates = [share(chance.choices([1, 0.5, 0], [5, 4, 1], k=30)) for _ in range(400)]
    assert 0.92 < sum(estimate.low <= 0.7 <= estimate.high for estimate in estimates) / 400 < 0.995


def test_the_regression_recovers_known_weights():
    chance, truth, games = random.Random(0), [0.3, 0.9, -0.5], []
    for _ in range(600):
        features = [chance.randint(-2, 2) for _ in truth]
        odds = math.exp(sum(map(math.prod, zip(features, truth, strict=True))))
        games.append([(features, float(chance.random() < odds / (1 + odds)))] * 2)
    for weight, margin, true in zip(*logistic(games), truth, strict=True):
        assert abs(weight - true) < 1.5 * margin < 0.35


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results(tmp_path):
    distributed = pytest.importorskip("distributed")
    (path := tmp_path / "mine.yaml").write_text("extends: minichess\nname: Mine")
    variant = varengine.load(path)
    path.unlink()
    here = varengine.playtest(variant, folder=tmp_path / "here", **QUICK)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster:
        assert (
            varengine.playtest(variant, folder=tmp_path / "there", scheduler=cluster.scheduler_address, **QUICK) == here
        )
    assert (tmp_path / "there/games.pgn").read_text() == (tmp_path / "here/games.pgn").read_text()


@pytest.mark.slow
def test_a_wrong_scheduler_is_one_message(tmp_path):
    pytest.importorskip("distributed")
    command = [sys.executable, "-m", "varengine", "playtest", "minichess", "--scheduler", "", "-o", tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 1 and "cannot reach" in ended.stderr and "Traceback" not in ended.stderr


@pytest.mark.slow
def test_an_eliminated_army_is_not_counted_as_captured():
    variant = varengine.load("four-player")
    for seed in range(100):
        *_, board = random_game(variant.board(), seed, 200)
        if "out=" in board.fen():
            break
    (tally := Tally(variant)).add(replay(variant, Settings(), 1, list(map(str, board.move_stack))))
    assert "out=" in board.fen() and tally.captures.total() == sum(len(move.victims) for move in board.move_stack)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_playtested(name, tmp_path):
    report = varengine.playtest(varengine.load(name), games=2, level=1, max_plies=60, folder=tmp_path)
    games = varengine.pgn.read_games((tmp_path / "games.pgn").read_text(encoding="utf-8"))
    assert [len(game.mainline_moves()) for game in games] == report["versions"][0]["lengths"]
