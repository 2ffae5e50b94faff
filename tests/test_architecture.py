"""Imports point down the rooms, and no name from variants/ steers the engine."""

import ast
import re
from functools import cache

import pytest
from support import GAMES, ROOT

ROOMS = (
    "__main__ > cli > web protocols > __init__ > playtesting problems > search > authoring > explain pgn > game > "
    "lowering > definition > primitives > expressions > render > notation > interpreter compiler > runtime > core > "
    "geometry > syntax > storage > diagnostics collector"
)
LEVEL = {room: level for level, rooms in enumerate(ROOMS.split(" > ")) for room in rooms.split()}
ORACLES = {"chess", "pyffish"}
# Every shipped game, and some pieces and conditions whose names are not also words of the language.
NAMES = {name.replace("-", "_") for name in GAMES} | {
    *("pawn", "knight", "bishop", "rook", "queen", "king", "chameleon", "immobilizer", "swapper", "long_leaper"),
    *("withdrawer", "advancer", "pushme_pullyu", "circe", "madrasi", "andernach"),
}


@cache
def modules():
    paths = sorted((ROOT / "varengine").rglob("*.py"))
    return [(path.relative_to(ROOT), ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_imports_point_down():
    upward = []
    for path, tree in modules():
        room = path.parts[1].removesuffix(".py")
        for package, other, *_ in ([*parts, ""] for parts in imports(tree)):
            other = other if other in LEVEL else "__init__"
            if package == "varengine" and other != room and room != "__init__" and LEVEL[other] <= LEVEL[room]:
                upward.append(f"{path} imports {other}")
    assert upward == []


def test_no_oracle_is_imported():
    assert [path for path, tree in modules() if ORACLES & {parts[0] for parts in imports(tree)}] == []


def steering_words(tree):
    """Identifiers, and strings that are compared, matched or looked up. Help texts and examples may name anything."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
                yield name
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
            case ast.Compare() | ast.MatchValue():
                yield from strings([node])
            case ast.Subscript(slice=index):
                yield from strings([index])
            case ast.Call(func=ast.Attribute(attr="get" | "startswith" | "endswith" | "index"), args=[first, *_]):
                yield from strings([first])


def strings(nodes):
    found = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Constant))
    return [part.value for part in found if isinstance(part.value, str)]


def named(tree):
    words = {"_" + re.sub(r"\W+", "_", word.lower()) + "_" for word in steering_words(tree)}
    return sorted(word.strip("_") for word in words if any(f"_{name}_" in word for name in NAMES))


def test_no_game_or_piece_steers_the_engine():
    assert {str(path): words for path, tree in modules() if (words := named(tree))} == {}


@pytest.mark.parametrize("code", ['name == "Rococo"', "is_pawn = 1", 'kinds["rook"]', 'kinds.get("king")'])
def test_the_scan_finds_steering(code):
    assert named(ast.parse(code))
