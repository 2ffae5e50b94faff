"""Words for the maps of kinds under `define`."""

from typing import NamedTuple

from varengine.explain.phrases import listing, quoted, with_article
from varengine.explain.words.clauses import NoWords
from varengine.explain.words.reader import Reader
from varengine.expressions.kind_maps import KindMap
from varengine.expressions.syntax import Expression


class Table(NamedTuple):
    type: str  # of its results: "kind" or "number"
    rows: list[tuple[str, str]]  # such as ("a pawn", "a rook")
    has_every_kind: bool


def table_of(reader: Reader, kind_map: KindMap) -> Table:
    world, parse = reader.world, reader.vocabulary.parse
    type, results = "kind", dict[int, str]()
    for key, written in kind_map.pairs:
        kinds, result = reader.members(parse(Expression(key)), "kind"), parse(Expression(written))
        if kinds is None:
            raise NoWords
        if (number := reader.constant(result, "number")) is not None:
            type, words = "number", str(number)
        elif reader.built_in(result) == "none":
            continue
        elif (members := reader.members(result, "kind")) and len(members[0]) == 1:
            words = with_article(world.kinds[min(members[0])].words)
        else:
            raise NoWords
        results |= dict.fromkeys(sorted(kinds[0]), words)
    if not results:
        raise NoWords
    rows = [(with_article(world.kinds[kind].words), words) for kind, words in results.items()]
    return Table(type, rows, len(results) == len(world.kind_numbers))


def changes_in_words(table: Table) -> str:
    """Such as "a pawn becomes a rook and a rook a pawn"."""
    (kind, result), *rest = table.rows
    words = listing([f"{kind} becomes {result}", *(f"{kind} {result}" for kind, result in rest)])
    return words if table.has_every_kind else f"{words}; any other piece stays as it is"


def table_in_words(name: str, table: Table) -> list[str]:
    (kind, result), *rest = table.rows
    rows = listing([f"of {kind} is {result}", *(f"of {kind} {result}" for kind, result in rest)])
    others = "for any other kind it is 0" if table.type == "number" else "other kinds have none"
    return [f"the {quoted(name)} {rows}", *([] if table.has_every_kind else [others])]
