"""`--pgn`, `--ply` and `--game`."""

import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from varengine.cli import main
from varengine.cli.options import takes_board
from varengine.cli.record_options import given_record

pytestmark = pytest.mark.usefixtures("folder")
ANNOTATED = '[Event "Café"]\n[Variant "Standard"]\n\n1. e4 {best} e5 (1... c5 2. Nf3) 2. Nf3!? $14 Nc6 1-0\n'
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
AFTER_E5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
AFTER_NC6 = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"


def run(record, command, *, typed=None):
    Path("game.pgn").write_bytes(record if isinstance(record, bytes) else record.encode())
    return CliRunner().invoke(main, command.split(), typed, catch_exceptions=False)


def fen(record, options="", **keywords):
    return json.loads(run(record, f"show chess --json --pgn game.pgn {options}", **keywords).stdout)["fen"]


def test_every_command_with_fen_has_the_options():
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    options = {command.name: {name for option in command.params for name in option.opts} for command in commands}
    with_fen = {name for name in options if "--fen" in options[name]}
    assert {"moves", "playtest", "export"} <= with_fen
    assert with_fen == {name for name in options if {"--pgn", "--ply", "--game"} <= options[name]}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", AFTER_NC6),
        ("--ply 4", AFTER_NC6),
        ("--ply 2", AFTER_E5),
        ("--ply 0", START),
        ("--ply 1 --moves e5", AFTER_E5),
    ],
)
def test_the_position(options, expected):
    assert fen(ANNOTATED, options) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_saved_on_windows(encoding):
    assert fen(ANNOTATED.replace("\n", "\r\n").encode(encoding)) == AFTER_NC6


def test_standard_input():
    assert fen("", "--pgn -", typed="1. e4 e5") == AFTER_E5


def test_plies_count_from_the_records_own_start():
    assert fen(f'[FEN "{AFTER_E5}"]\n2. Nf3 Nc6 3. Bb5 *', "--ply 2") == AFTER_NC6


def test_earlier_moves_count_for_repetition():
    assert "repetition" in run("Nf3 Nf6 Ng1 Ng8 " * 4, "play chess --pgn game.pgn", typed="").output


def test_only_the_moves_that_lead_to_the_position_are_checked():
    assert fen("1. e4 (1. -- e5) e5 2. Ke3 *", "--ply 2") == AFTER_E5


def test_a_file_of_several_games():
    games = f'[Event "a"]\n1. e4 e5 *\n\n[Event "b"]\n1. e5 *\n\n{ANNOTATED}'
    assert (fen(games), fen(games, "--game 3")) == (AFTER_E5, AFTER_NC6)
    assert "has 3 games; this starts from the first" in run(games, "moves chess --pgn game.pgn").stderr
    assert run(games, "moves chess --pgn game.pgn --game 1").stderr == ""


@pytest.mark.parametrize(
    ("record", "command", "status", "message"),
    [
        (ANNOTATED, "moves chess --pgn game.pgn --fen 8/8", 2, "--pgn and --fen"),
        (ANNOTATED, "playtest chess --pgn game.pgn --fen 8/8", 2, "--pgn and --fen"),
        (ANNOTATED, "moves chess --start 0 --pgn game.pgn", 2, "--pgn and --start"),
        (ANNOTATED, "moves chess --ply 0", 2, "--ply needs a record"),
        (ANNOTATED, "moves chess --game 1", 2, "--game needs a record"),
        (ANNOTATED, "moves chess --pgn game.pgn --ply -1", 2, "--ply"),
        (ANNOTATED, "play chess --pgn -", 2, "needs a file"),
        (ANNOTATED, "moves chess --pgn game.pgn --ply 5", 1, "has 4 plies"),
        (ANNOTATED, "moves chess --pgn game.pgn --game 2", 1, "has 1 game"),
        (ANNOTATED, "moves chess --pgn missing.pgn", 1, "cannot read missing.pgn"),
        (ANNOTATED, "moves chess --pgn .", 1, "cannot read ."),
        ("", "moves chess --pgn game.pgn", 1, "no game in game.pgn"),
        ("1. e4 e5 2. Ke3", "moves chess --pgn game.pgn", 1, "game.pgn:1:13: move 2"),
        ('[Variant "Atomic"] 1. e4 *', "moves chess --pgn game.pgn", 1, "a record of Atomic"),
        ('[VariantRules "circe"] 1. e4 *', "moves chess --pgn game.pgn", 1, "with circe"),
    ],
)
def test_mistakes(record, command, status, message):
    result = run(record, command)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_the_record_is_never_overwritten():
    Path("link.svg").symlink_to("game.pgn")
    assert "an input" in run(ANNOTATED, "diagram chess --pgn game.pgn -o link.svg --force").stderr
    assert "an input" in run(ANNOTATED, "play chess --pgn game.pgn", typed="Bb5\nsave! game.pgn").stdout
    assert Path("game.pgn").read_text(encoding="utf-8") == ANNOTATED


def test_a_command_can_ask_for_the_whole_game():
    @click.command()
    @takes_board
    def command(board):
        record = given_record()
        click.echo(f"{record.ply} {len(board.move_stack)} {next(record.file.games(board.variant))}")

    Path("game.pgn").write_text(ANNOTATED, encoding="utf-8")
    output = CliRunner().invoke(command, ["chess", "--pgn", "game.pgn", "--ply", "1"]).output
    assert output.startswith("1 1 ") and "best" in output and "c5 2. Nf3" in output


@pytest.mark.slow
def test_a_playtest_starts_from_the_records_position():
    command = "playtest chess --games 1 --level 1 --max-plies 2 --threads 1 -o out"
    assert run(ANNOTATED, f"{command} --pgn game.pgn --ply 2").exit_code == 0
    assert f'[FEN "{AFTER_E5}"]' in Path("out/games.pgn").read_text()
    assert "an input" in run("", f"{command} --pgn out/games.pgn --ply 0").stderr
