"""Every shipped or example file passes its own tests, plays, and draws no warning. Shipped expressions are short."""

import pytest
from support import ROOT, run_own_tests

import varengine
from varengine.definition.files import Assembler
from varengine.definition.model import FILE, PIECE, BoardSpec, FileSpec
from varengine.definition.stack import FileOpener, argument
from varengine.diagnostics import Report
from varengine.expressions.statements import Effect
from varengine.expressions.syntax import Expression
from varengine.lowering.names import parts_of
from varengine.storage.files import FileReader
from varengine.storage.lookup import GAMES, RULES
from varengine.syntax.nodes import Mapping

LONGEST_EXPRESSION = 80


def each_file(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(ROOT).as_posix())


@each_file("variants/rules/*.yaml", "variants/pieces/*.yaml")
@pytest.mark.slow
def test_passes_its_own_tests(path):
    """test_games.py runs the games' tests. Pieces are interpreted, since compiling costs more than their few tests."""
    run_own_tests(path, "interpreter" if path.parent.name == "pieces" else "native")


@each_file("variants/**/*.yaml", "examples/**/*.yaml")
def test_has_tests(path):
    assert "\ntests:" in path.read_text(encoding="utf-8")


@pytest.mark.slow
@each_file("variants/**/*.yaml", "examples/**/*.yaml")
def test_validates(path):
    assert "\n".join(map(str, varengine.validate(path))) == ""


def expressions_in(path):
    """Every expression of a file and its parents, with the keys of `set` and `marks` and the values under `with`."""
    opener, report, name = FileOpener(FileReader()), Report(), argument(str(path))
    assembler = Assembler(opener.open, report)
    if path.parent.name == "pieces":
        spec = PIECE.read(assembler.piece(name, None), report)
    else:
        category = RULES if path.parent.name == "rules" else GAMES
        _, root = opener.open(category, name, None)
        spec = FILE.read(assembler.merge_parents(root, path, category), report)
    parts = list(parts_of(spec))
    nodes = [key for part in parts if isinstance(part, Effect) for key in part.set]
    nodes += [key for part in parts if isinstance(part, BoardSpec) for key in part.marks]
    stacked = [entry for part in parts if isinstance(part, FileSpec) for entry in part.with_]
    settings = [given for entry in stacked if isinstance(entry, Mapping) for _, given in entry.entries]
    nodes += [value for given in settings for _, value in given.entries]
    return [str(part) for part in (*parts, *map(Expression, nodes)) if isinstance(part, Expression)]


@each_file("variants/**/*.yaml")
def test_no_expression_is_long(path):
    assert [text for text in expressions_in(path) if len(text) > LONGEST_EXPRESSION] == []


def test_expressions_are_found_wherever_they_stand(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(
        """
        board: {size: 8x8, zones: {camp: rank 1}, marks: {rank 2: forward}}
        look: {river: rank 3}
        with: [{grid: {size: 1 + 3}}]
        define: {near: length < 2}
        pieces:
          king: {moves: {step: any, capture: {by: replace, if: victim.royal}}}
        rules:
          counting: {after: {cases: [{if: captures, set: {us.taken: us.taken + 1}}]}}
        end:
          alone: {wins: not them.pieces}
        """
    )
    expected = {"rank 1", "rank 2", "rank 3", "1 + 3", "length < 2", "victim.royal", "captures", "not them.pieces"}
    assert set(expressions_in(path)) >= expected | {"us.taken", "us.taken + 1"}
