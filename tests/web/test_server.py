"""The server and the two commands, without a browser."""

import http.client
import json
import re
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import ROOT

import varengine
from varengine.cli import main
from varengine.rules_page.heading import about_of
from varengine.web import page
from varengine.web.server import MAX_REQUEST_BYTES, listen
from varengine.web.watching import Watcher

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def fetch(port, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    try:
        text = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, text, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


@pytest.fixture
def port(serve):
    return serve(varengine.load("chess").board())


def test_it_answers_only_its_own_page(port):
    assert fetch(port, "/", Host=f"localhost:{port}", Origin=f"http://localhost:{port}")[0] == 200
    strangers = [{"Host": host} for host in (f"example.invalid:{port}", "localhost", f"localhost:{port}.invalid")]
    strangers += [{"Origin": origin} for origin in ("http://example.invalid", "null", f"http://127.0.0.1:{port + 1}")]
    for headers in strangers:
        assert fetch(port, "/api/game", **headers)[0] == fetch(port, "/api/fen", {"text": START}, **headers)[0] == 403


def test_it_serves_only_its_own_files(port):
    assert fetch(port, "/static/page.js") == (200, page.static_files()["page.js"])
    paths = ["/static/../server.py", "/static/..%2Fserver.py", "/static/", "/pyproject.toml", "/static/page.js%00"]
    assert {fetch(port, path)[0] for path in paths} == {404}


def test_bad_questions_get_plain_answers(port):
    for path, body, words in [
        ("/api/fen", b"{", "not a JSON object"),
        ("/api/fen", b"[" * 100_000, "not a JSON object"),
        ("/api/fen", b" " * (MAX_REQUEST_BYTES + 1), "longer than"),
        ("/api/fen", {"text": 3}, "needs `text`"),
        ("/api/fen", {"text": "8/8"}, "2 rows"),
        ("/api/pgn", {"text": "1. e4 e4 \ud800"}, "1:"),
        ("/api/record", {"fen": START, "moves": ["e2e5"], "ply": 0}, "not a legal move"),
        ("/api/move", {"fen": START, "moves": ["e4"] * 20_001, "text": "e4"}, "20,000"),
        ("/api/pgn", {"text": ""}, "no game"),
        ("/api/diagram?piece=kng", None, "`king`"),
    ]:
        status, answer = fetch(port, path, body)
        assert (status, words in json.loads(answer)["error"]) == (400, True), answer


def test_notation_and_reasons(port):
    game = {"fen": START, "moves": ["e2e4", "f7f6", "d1h5"]}
    record = json.loads(fetch(port, "/api/record", game | {"ply": 0})[1])
    assert (record["san"], record["fen"]) == (["e4", "f6", "Qh5+"], START)
    assert json.loads(fetch(port, "/api/move", game | {"text": "g6"})[1]) == {"move": "g7g6"}
    assert "h5" in json.loads(fetch(port, "/api/move", game | {"text": "a6"})[1])["why"][0]["text"]


@pytest.mark.parametrize(
    ("tags", "game"),
    [
        ('[Variant "Pawnhub"]', "Pawnhub"),
        ('[Variant "Chess"] [VariantRules "circe"]', "Chess with circe"),
        ('[variant "Nobody\'s"]', "Nobody's"),
    ],
)
def test_a_record_of_another_game_is_named(port, tags, game):
    answer = json.loads(fetch(port, "/api/pgn", {"text": f"{tags} 1. e4 *"})[1])
    assert (answer["moves"], f"this record is of {game}, but" in answer["warning"]) == (["e2e4"], True)


@pytest.mark.slow
def test_the_heading_names_what_was_added(serve):
    board = varengine.load("chess", rules=["circe"], pieces={"G": "grasshopper"}).board()
    for text in (fetch(serve(board), "/")[1], page.exported_page(board)):
        assert "<h1>Chess with circe and G=grasshopper</h1>" in text


@pytest.mark.skipif(sys.platform == "win32", reason="a file's name cannot have a colon")
def test_a_rule_of_ones_own_is_not_described_as_a_shipped_one(tmp_path):
    (file := tmp_path / "circe:mine.yaml").write_text("rules: {quiet: {require: not captures}}\n")
    about = about_of(varengine.load("chess", rules=[str(file), "grid:size=4"]))
    assert (about.startswith("Grid: "), "Circe" in about) == (True, False)


def test_the_watcher_follows_every_file_of_a_game(tmp_path):
    game, parent = tmp_path / "game.yaml", tmp_path / "parent.yaml"
    game.write_text("extends: minichess\n")
    watcher = Watcher(varengine.load(game).board())
    first = watcher.snapshot
    for file, text, fault in [
        (game, "extends: parent.yaml\n", "there is no file"),
        (parent, "pieces: [\n", "parent.yaml:"),
        (parent, "extends: minichess\nsetup: 9\n", "parent.yaml:2:"),
    ]:
        file.write_text(text)
        watcher.refresh()
        assert fault in watcher.fault and watcher.snapshot is first
    parent.write_text("extends: minichess\n")
    watcher.refresh()
    assert not watcher.fault and watcher.snapshot.version != first.version
    assert json.loads(watcher.snapshot.bundle)["key"] == json.loads(first.bundle)["key"]


def test_a_port_in_use_is_an_error():
    with listen(0) as listener:
        address, port = listener.getsockname()
        result = CliRunner().invoke(main, ["serve", "chess", "--port", str(port)])
    assert (address, result.exit_code) == ("127.0.0.1", 1)
    assert "another program is using it" in result.output


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_serve_runs_until_ctrl_c():
    command = [sys.executable, "-m", "varengine", "serve", "rococo", "--port", "0", "--moves", "e3e4"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
            assert json.loads(fetch(port, "/api/game")[1])["opening"]["moves"] == ["e3e4"]
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stdout.read()) == (0, "")
        finally:
            process.kill()


def test_export_overwrites_nothing_unasked(tmp_path):
    (file := tmp_path / "game.html").write_text("mine")
    command = ["export", "minichess", "-o", str(file)]
    assert (CliRunner().invoke(main, command).exit_code, file.read_text()) == (1, "mine")
    assert CliRunner().invoke(main, [*command, "--force"]).exit_code == 0
    assert file.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_diagrams_give_way_to_the_size_limit(monkeypatch):
    board = varengine.load("minichess").board()
    whole = len(page.exported_page(board).encode())
    monkeypatch.setattr(page, "MAX_EXPORT_BYTES", whole - 1)
    assert whole - 20_000 < len(page.exported_page(board).encode()) < whole - 1
