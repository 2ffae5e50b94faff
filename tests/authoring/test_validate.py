import json
from pathlib import Path

import pytest

import varengine

SMALL = "board: 4x4\nsetup: k3/4/4/1N1K\npieces: {king: king, knight: knight}\n"


def places(found):
    return [(each.code, each.span.line, each.span.text) for each in found]


@pytest.mark.parametrize(
    ("claim", "code", "words"),
    [
        ("count: 5", "test-failed", "expected `count` to be 5, but found 6"),
        ("from: b1, reaches: [a3, c3]", "test-failed", "[a3, c3], but found [a3, c3, d2]"),
        ("from: b1, captures: [a3]", "test-failed", "[a3], but found []"),
        ("from: b1, legal: [b1a3, Nc3, Nb2]", "test-failed", "missing: [Nb2]; not expected: [Nd2]"),
        ("includes: [Nb3]", "test-failed", "expected `Nb3` to be legal"),
        ("excludes: [b1a3]", "test-failed", "found the legal move Na3"),
        ("play: 1. Nc3 Ka2", "test-failed", "expected `Ka2` to be legal"),
        ("play: Nc3, check: false", "test-failed", "to be false, but found true"),
        ("result: 1-0", "test-failed", "1-0, but found *"),
        ("play: Nd2, board: k3/4/4/1N1K", "test-failed", "but found k3/4/3N/3K"),
        ("perft: [6, 1]", "test-failed", "a count of 1 at depth 2"),
        ("fen: k3/4/4/1Z1K, count: 1", "bad-test", "wrong position"),
        ("from: e9, count: 1", "bad-test", "`e9` is no cell"),
        ("from: b2, count: 0", "bad-test", "no piece stands on b2"),
        ("excludes: ['what!']", "bad-test", "what"),
        ("on: rococo, count: 6", "bad-test", "the game itself"),
    ],
)
def test_a_failing_test_points_at_its_line(check, claim, code, words):
    (found,) = check(SMALL + f"tests:\n  - {{count: 6}}\n  - {{{claim}}}\n")
    assert (found.code, found.span.line) == (code, 6)
    assert words in str(found)


def test_true_claims_pass(check):
    tests = """tests:
      - {from: B1, reaches: a3 c3 d2, captures: [], legal: [Na3, b1c3, Nb1-d2], count: 3, check: no, result: '*'}
      - {play: [1. Nc3+], includes: Kb4, excludes: Ka2, check: yes, board: k111/2N1/4/3K}
    """
    assert check(SMALL + tests) == []


def test_rule_files_are_tried_on_each_tests_game(check):
    rule = "rules: {short: {require: length < 2}}\ntests:\n  - {count: 12}\n  - {on: small, count: 7}\n"
    assert places(check(rule, small=SMALL)) == [("test-failed", 4, "7")]


def test_a_file_that_extends_a_rule_file_is_one(check):
    assert check("extends: base\ntests: {count: 12}", base="rules: {short: {require: length < 2}}") == []


def test_piece_files_are_added_under_their_letter(check):
    piece = "letter: Z\nmoves: {leap: [2, 3]}\ntests: {fen: 7k/8/8/8/8/8/8/Z6K, from: a1, reaches: [c4, d3]}"
    assert check(piece) == []
    assert places(check(piece.replace("d3]", "d4]"))) == [("test-failed", 3, "[c4, d4]")]


def test_all_faults_come_in_one_run_in_order(check):
    text = """\
end: {goal: {wins: count(us.peices) == 1}}
board: 4x4
setup: k3/4/4/1N1K
pieces:
  king: {use: king, royl: true}
  knight: {letter: N, moves: [{leap: [1, 2], only: captrue}, {step: any, if: lenght < 2}]}
"""
    found = check(text)
    assert [(each.span.text, each.hint) for each in found] == [
        ("peices", "did you mean `pieces`?"),
        ("royl", "did you mean `royal`?"),
        ("captrue", "did you mean `capture`?"),
        ("lenght", "did you mean `length`?"),
    ]


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        (SMALL.replace("setup", "setpu"), "setpu"),
        (SMALL.replace("board", "baord"), "baord"),
        (SMALL.replace("4x4", "{szie: 4x4}"), "szie"),
        (SMALL.replace("pieces", "peices"), "peices"),
        (SMALL.replace("knight: knight", "knight: knigt"), "knigt"),
        (SMALL.replace("knight: knight", "knight: {leter: N, like: rook}"), "leter"),
        (SMALL.replace("knight: knight", "knight: {letter: NN, like: rook}"), "NN"),
        (SMALL.replace("knight: knight", "knight: {letter: K, like: rook}"), "K"),
        (SMALL.replace("knight: knight", "knight: {use: knight, promote: {in: a4, too: king}}"), "too"),
        (SMALL.replace("knight}", "{use: knight, tag: minor}}") + "rules: {r: {require: mover.minor}}", "tag"),
        (SMALL + "state: {n: nmber}\nrules: {r: {require: n < 3, after: {set: {n: n + 1}}}}", "nmber"),
        (SMALL + "defnie: {far: length > 2}\nrules: {r: {require: not far}}", "defnie"),
        (SMALL + "rules: {r: {give: {stpe: any, name: dash}, allow: not dash}}", "stpe"),
        (SMALL + "rules: {r: {after: {if: captures, doo: remove(mover)}}}", "doo"),
        (SMALL + "define: {far: lenth > 2}\nrules: {r: {require: far, allow: far}}", "lenth"),
        ("extneds: chess\nboard: 8x8\npieces: {queen: remove}", "extneds"),
        (SMALL.replace("knight}", "knight, queen: remove}"), "queen"),
    ],
)
def test_one_typo_is_one_fault(check, text, culprit):
    assert [each.span.text for each in check(text)] == [culprit]


def test_two_faults_in_one_expression(check):
    found = check(SMALL + "rules: {r: {require: lenght < limt and captrues}}")
    assert [each.span.text for each in found] == ["lenght", "limt", "captrues"]


def test_an_unfinished_game_is_not_taken_for_a_rule_file(check):
    (found,) = check("pieces: {king: king}")
    assert found.message == "this game has no board"


def test_a_fault_in_a_parent_names_the_parent(check):
    (found,) = check("extends: base.yaml", base=SMALL + "rules: {r: {require: lenght < 3}}")
    assert str(found.span) == "base.yaml:4:22"


def test_stacked_rules_that_clash_are_both_named(check):
    rule = "rules: {same: {require: length < 3}}"
    (found,) = check(SMALL + "with: [one, two]", one=rule, two=rule)
    assert (found.code, found.span.source.name, found.related[0][0].source.name) == (
        "rules-clash",
        "two.yaml",
        "one.yaml",
    )


def test_a_limit_in_play_names_the_rule_and_the_moves(check):
    rule = "state: {n: flag}\nrules:\n  restless:\n    settle: {if: move_number > 1, set: {n: not n}}\n"
    (found,) = check(SMALL + rule)
    assert (found.code, found.span.line) == ("limit", 7)
    assert "restless" in found.message
    assert found.hint.startswith("after the moves ")


def test_the_command_takes_folders_and_reports_json(cli):
    Path("mine/deeper").mkdir(parents=True)
    Path("mine/good.yml").write_text(SMALL + "tests: {count: 6}")
    Path("mine/deeper/bad.yaml").write_text(SMALL + "nmae: x")
    result = cli("validate", "mine", "missing.yaml", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    bad, good, missing = report["files"]
    assert (good["ok"], good["tests"], good["sort"]) == (True, 1, "variant")
    assert [bad["diagnostics"][0][key] for key in ("code", "line", "column")] == ["unknown-key", 4, 1]
    assert missing["diagnostics"][0]["code"] == "file-not-found"


def test_only_strict_fails_on_a_warning(cli):
    Path("game.yaml").write_text(SMALL + "define: {spare: 1}")
    assert cli("validate", "game.yaml").exit_code == 0
    result = cli("validate", "game.yaml", "--strict")
    assert result.exit_code == 1
    assert "game.yaml:4:10: warning[unused-definition]" in result.stdout


def test_additions_are_played_but_leave_the_tests_alone(cli):
    Path("game.yaml").write_text(SMALL + "tests: {count: 6}")
    Path("slow.yaml").write_text("rules: {slow: {require: mover.royal}}")
    Path("broken.yaml").write_text("rules: {slow: {require: mover.pawn}}")
    assert cli("validate", "game.yaml", "--with", "slow.yaml", "--piece", "Q=queen").exit_code == 0
    assert "broken.yaml:1:31" in cli("validate", "game.yaml", "--with", "broken.yaml").stdout


def test_an_unknown_name_gets_a_suggestion():
    (found,) = varengine.validate("rococco")
    assert (found.code, found.hint) == ("unknown-variant", "did you mean `rococo`?")
