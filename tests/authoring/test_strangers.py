"""A stranger's file learns nothing about other files, and can be confined to a folder."""

import json
import pickle
from pathlib import Path

import pytest
from support import ROOT

import varengine
from varengine import pgn
from varengine.definition.recognition import is_variant_file
from varengine.game import building
from varengine.storage.decoding import read_source

pytestmark = pytest.mark.medium

OTHER_FILES = {
    "mapping": "hunter2_key: hunter2\n",
    "with our common keys": "name: hunter2\nrules: {hunter2: hunter2}\nstate: hunter2\ntags: [hunter2]\n",
    "with a key of ours among others": "board: hunter2\nuser: hunter2\npassword: hunter2\n",
    "a linter's": "extends: hunter2.yml\nrules: {hunter2: error}\ntoken: hunter2\n",
    "a firewall's": "rules: [allow hunter2]\ncheck: true\npassword: hunter2\n",
    "uses": "use: hunter2\nname: hunter2\n",
    "parameters": "parameters: {hunter2: [{hunter2: 1}]}\n",
    "json": '{"name": "hunter2", "require": {"hunter2": "1"}}',
    "list": "- hunter2\n",
    "text": "root:hunter2:0:0::/root:/bin/sh\n",
    "environment": "TOKEN=hunter2\n",
    "comment": "# hunter2\n",
    "broken": "name: [hunter2\nhunter2: *hunter2\n",
    "twice": "hunter2: 1\nhunter2: 2\n",
    "not UTF-8": "key: hunter2 \xe9\n",
    "binary": "hunter2\0\n",
}
# Each way for a file to name another, and the least that the other must hold.
GAME, RULE, PIECE = "extends: chess", "check: false", "{letter: Z, moves: {step: any}}"
ROUTES = {
    "extends": ("extends: PATH", GAME),
    "with": ("extends: chess\nwith: PATH", RULE),
    "with parameters": ("extends: chess\nwith: {PATH: {hunter: 1}}", "parameters: {hunter: 2}"),
    "use": ("extends: chess\npieces: {z: {use: PATH}}", PIECE),
    "like": ("extends: chess\npieces: {queen: {like: PATH}}", PIECE),
    "a piece file": ("letter: Z\nuse: PATH", PIECE),
    "a test's game": ("check: false\ntests: {on: PATH, count: 20}", GAME),
}


@pytest.fixture(autouse=True)
def _folders(folder, monkeypatch):
    monkeypatch.setattr("varengine.authoring.trial.TRIAL_GAMES", 0)
    for name in "ours", "ours-too", "home":
        Path(name).mkdir()


def found(text, path, **options):
    Path("ours/game.yaml").write_text(text.replace("PATH", str(path)))
    return varengine.validate("ours/game.yaml", engine="interpreter", **options)


def codes(diagnostics):
    return [each.code for each in diagnostics if each.level == "error"]


def load_errors(load, *arguments, **options):
    with pytest.raises(varengine.VariantError) as caught:
        load(*arguments, engine="interpreter", **options)
    return caught.value.diagnostics


def assert_says_nothing(diagnostics):
    assert codes(diagnostics) == ["not-a-variant"]
    assert b"hunter2" not in pickle.dumps(diagnostics)  # not in a message, and not in a source behind one


@pytest.mark.parametrize("sort", OTHER_FILES)
def test_no_other_file_is_quoted(sort):
    Path("home/config.yml").write_bytes(OTHER_FILES[sort].encode("latin-1"))
    assert_says_nothing(found("extends: PATH", "../home/config.yml"))
    assert_says_nothing(load_errors(varengine.loads, "extends: home/config.yml"))


@pytest.mark.parametrize("route", [*(text for text, _ in ROUTES.values()), "extends: PATH\nhunter: remove"])
def test_by_no_route(route, cli):
    Path("home/config.yml").write_text("hunter2: hunter2\n")
    assert_says_nothing(found(route, "../home/config.yml"))
    assert "hunter2" not in cli("validate", "ours/game.yaml", "--json").output


def test_nor_by_an_argument_a_record_or_a_link_in_a_folder(cli):
    Path("home/config.yml").write_text("hunter2: hunter2\n")
    assert_says_nothing(load_errors(varengine.load, "chess", rules=["home/config.yml"]))
    assert_says_nothing(load_errors(varengine.load, "chess", pieces={"Z": "home/config.yml"}))
    for tag in "Variant", "VariantRules", "VariantFiles", "VariantPieces":
        with pytest.raises(varengine.PgnError) as caught:
            pgn.read_game(f'[{tag} "{"Z=" if tag == "VariantPieces" else ""}home/config.yml"]\n*')
        assert "hunter2" not in str(caught.value)
    Path("ours/link.yaml").symlink_to("../home/config.yml")
    assert_says_nothing(varengine.validate("ours"))


@pytest.mark.parametrize(
    ("route", "text", "code"),
    [
        ("extends", "extends: chess\ninventor: me\n", "unknown-key"),
        ("extends", "extnds: chess\n", "unknown-key"),
        ("extends", "name: Mine\nbaord: 8x8\n", "unknown-key"),
        ("extends", "# mine\nextends: chess\npieces:\n\tqueen: rook\n", "tab"),
        ("extends", "{extends: chess, setup: [", "unclosed-bracket"),
        ("extends", "extends = chess\n", "equals-sign"),
        ("extends", "extends: chess\nabout: caf\xe9\n", "bad-encoding"),
        ("extends", "", "empty-file"),
        ("with", "rules: {short: {require: lenght < 3}}\n", "unknown-name"),
        ("with", "rules: {short: {requier: length < 3}}\n", "unknown-key"),
        ("with", "end: {checkmate: lose}\n", "unknown-value"),
        ("use", "letter: Z\nmoves: {slid: any}\n", "no-travel"),
        ("like", "betza: [[W]]\nroyal: maybe\n", "wrong-type"),
    ],
)
def test_an_authors_own_files_are_quoted(route, text, code):
    Path("ours/other.yaml").write_bytes(text.encode("latin-1"))
    places = [(each.code, each.as_json()["file"]) for each in found(ROUTES[route][0], "other.yaml")]
    assert (code, str(Path("ours/other.yaml"))) in places


def test_a_plain_parent_hides_no_fault_of_its_child():
    Path("ours/other.yaml").write_text("name: Blitz\ncheck: false\n")
    assert codes(found("extends: chess\nwith: PATH\nbaord: 8x8", "other.yaml")) == ["unknown-key"]


def test_every_shipped_file_is_recognised():
    paths = [*(ROOT / "variants").rglob("*.yaml"), *(ROOT / "examples").rglob("*.yaml")]
    assert [path.name for path in paths if not is_variant_file(read_source(path))] == []


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_is_confined_whether_or_not_the_file_exists(route):
    text, other = ROUTES[route]
    without = [each.as_json() for each in found(text, "../home/other.yaml", within="ours")]
    for folder in "home", "ours":
        Path(folder, "other.yaml").write_text(other)
    assert codes(found(text, "../home/other.yaml")) == []  # which also fills the caches
    refused = found(text, "../home/other.yaml", within="ours")
    assert (codes(refused), [each.as_json() for each in refused]) == (["outside-folder"], without)
    assert codes(found(text, "../ours/other.yaml", within="ours")) == []


@pytest.mark.parametrize(
    "path",
    [
        *("ROOT/home/other.yaml", "../home/other", "../home", "../ours-too/other.yaml", "link.yaml", "door/other.yaml"),
        *("dangling.yaml", "loop/../link.yaml", "../home/../ours/other.yaml", "../no/../ours/other.yaml", "probe.yaml"),
    ],
)
def test_no_spelling_leads_out(path, folder):
    for name in "home", "ours", "ours-too":
        Path(name, "other.yaml").write_text(GAME)
    links = {"link.yaml": "../home/other.yaml", "door": "../home", "dangling.yaml": "../no.yaml", "loop": "loop"}
    for name, target in {**links, "probe.yaml": "../home/../ours/other.yaml"}.items():
        Path("ours", name).symlink_to(target)
    assert codes(found("extends: PATH", path.replace("ROOT", str(folder)), within="ours")) == ["outside-folder"]


def test_links_inside_and_to_the_folder_are_fine(folder):
    Path("ours/other.yaml").write_text(GAME)
    Path("ours/link.yaml").symlink_to(folder / "ours/other.yaml")
    Path("home/door").symlink_to("../ours")
    for name in "ours/link.yaml", "home/door/link", "chess":
        assert varengine.load(name, within="home/door", engine="interpreter").board().perft(1) == 20
    assert codes(load_errors(varengine.load, "chesss", within="ours")) == ["unknown-variant"]
    assert varengine.validate("camel", within="ours", engine="interpreter") == []


def test_the_cache_on_the_disk_is_no_way_out():
    Path("home/other.yaml").write_text(GAME)
    Path("ours/game.yaml").write_text("extends: ../home/other.yaml")
    varengine.load("ours/game.yaml", engine="interpreter")
    building._loaded.clear()
    assert codes(load_errors(varengine.load, "ours/game.yaml", within="ours")) == ["outside-folder"]


def test_a_text_finds_its_files_in_the_folder():
    Path("other.yaml").write_text(GAME)
    Path("ours/other.yaml").write_text("extends: minichess")
    assert varengine.loads("extends: other.yaml").board().perft(1) == 20
    variant = varengine.loads("extends: other.yaml", within="ours")
    assert pickle.loads(pickle.dumps(variant)).board().perft(1) == 7  # five pawn steps and two knight moves


def test_the_command_confines_its_arguments_too(cli):
    Path("home/other.yaml").write_text(GAME)
    Path("ours/link.yaml").symlink_to("../home/other.yaml")
    for arguments in ["ours"], ["home/other.yaml"], ["./home"], ["home/no.yaml"], ["chess", "--with", "home/other"]:
        (file,) = json.loads(cli("validate", *arguments, "--within", "ours", "--json").stdout)["files"]
        assert [each["code"] for each in file["diagnostics"]] == ["outside-folder"], arguments
    for name in "", "missing", "home/other.yaml":
        assert "it is no folder" in cli("validate", "chess", "--within", name).stderr
