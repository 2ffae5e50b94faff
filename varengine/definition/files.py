"""Puts a file together from its parents and the library, while it is still YAML nodes."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from varengine.diagnostics import Report, VariantError, canonical, closest, did_you_mean, fault
from varengine.storage.lookup import GAMES, PIECES, RULES, Category
from varengine.syntax.nodes import Mapping, Node, Scalar, Sequence
from varengine.syntax.shapes import NAME, check_length

MAX_INHERITANCE_DEPTH = 16
# A child's value replaces these whole: a move or an effect means nothing in part.
_WHOLE = frozenset(
    {"moves", "course", "give", "then", "after", "settle", "finally", "imitate", "setup", "shuffle", "tests"}
)
_MOVES = ("moves", "like", "betza")  # any of these replaces them all
_NOT_INHERITED = ("name", "about", "aliases", "tests", "extends")
_SHORT = {"board": "size"}

# From a category, a name and the file that mentions it, to a path and its nodes.
Opener: TypeAlias = Callable[[Category, Scalar, Path | None], tuple[Path, Mapping]]


def removes(node: Node) -> bool:
    return isinstance(node, Scalar) and canonical(node.text) == "remove"


def merge(parent: Mapping, child: Mapping, report: Report, path: tuple[str, ...] = ()) -> Mapping:
    if len(path) == 2 and path[0] == "pieces" and any((n := child.get(word)) and not removes(n) for word in _MOVES):
        parent = parent.without(*(word for word in _MOVES if child.get(word) is None))
    entries = {canonical(name.text): (name, value) for name, value in parent.entries}
    for name, value in child.entries:
        word = canonical(name.text)
        if removes(value):
            if not entries.pop(word, None):
                message = f"there is no `{name.text}` to remove"
                report.error("nothing-to-remove", message, name.span, did_you_mean(word, entries))
            continue
        old, inner = entries.get(word, (name, None))[1], (*path, word)
        if old is not None and (short := _short_key(inner)):
            old, value = (
                Mapping(((Scalar(short, n.span), n),), n.span) if isinstance(n, Scalar) else n for n in (old, value)
            )
        if isinstance(old, Sequence | Scalar) and inner == ("with",):
            both = [item for part in (old, value) for item in (part.items if isinstance(part, Sequence) else (part,))]
            value = Sequence(tuple(both), value.span)
        elif isinstance(old, Mapping) and isinstance(value, Mapping) and (word not in _WHOLE or len(path) == 1):
            if path == ("pieces",) and value.get("use"):
                old = Mapping(tuple(entry for entry in old.entries if canonical(entry[0].text) == "letter"), old.span)
            elif path == ("end",) and any(map(value.get, ("wins", "loses", "draw", "eliminated"))):
                old = Mapping((), old.span)
            value = merge(old, value, report, inner)
        entries[word] = (name, value)
    return Mapping(tuple(entries.values()), child.span)


def _short_key(path: tuple[str, ...]) -> str | None:
    """The key that a plain value stands for here."""
    if len(path) == 2:
        return {"pieces": "use", "players": "forward", "state": "type"}.get(path[0])
    return _SHORT.get(path[0]) if len(path) == 1 else None


class Assembler:
    """Reads files through `opener`, and remembers where each text came from."""

    def __init__(self, opener: Opener, report: Report) -> None:
        self.opener, self.report = opener, report

    def whole(
        self, root: Mapping, path: Path | None, category: Category = GAMES, chain: tuple[Path, ...] = ()
    ) -> Mapping:
        """A file with all that it extends, and with its `use`s written out."""
        root = self._with_library(root, path)
        if (node := root.get("extends")) is None:
            return root
        name = NAME.read(node, self.report)
        parent_path, parent = self.opener(RULES if category is RULES else GAMES, name, path)
        chain = (*chain, path.resolve()) if path else chain
        if parent_path.resolve() in chain:
            raise fault(
                "circular", f"`{name.text}` extends this file in turn", name.span, "a file cannot extend itself"
            )
        if len(chain) >= MAX_INHERITANCE_DEPTH:
            raise fault("limit", f"files extend each other more than {MAX_INHERITANCE_DEPTH} deep", name.span)
        return merge(self.whole(parent, parent_path, category, chain).without(*_NOT_INHERITED), root, self.report)

    def _with_library(self, root: Mapping, path: Path | None) -> Mapping:
        pieces = root.get("pieces")
        if not isinstance(pieces, Mapping):
            return root
        check_length(pieces)
        entries = []
        for name, piece in pieces.entries:
            if removes(piece) and not closest("extends", (key.text for key, _ in root.entries)):
                hint = "`remove` deletes what `extends` brings in"
                self.report.error("nothing-to-remove", f"there is no `{name.text}` to remove", name.span, hint)
                continue
            try:
                entries.append((name, piece if removes(piece) else self.piece(piece, path)))
            except VariantError as error:
                self.report.extend(error.diagnostics)
                self.report.lose("use")
                entries.append((name, piece.without("use") if isinstance(piece, Mapping) else Mapping((), piece.span)))
        changed = Mapping(tuple(entries), pieces.span)
        return Mapping(tuple((name, changed if value is pieces else value) for name, value in root.entries), root.span)

    def piece(self, entry: Node, path: Path | None, depth: int = 0) -> Node:
        """A piece's entry on top of the library piece that it uses."""
        if isinstance(entry, Scalar):
            entry = Mapping(((Scalar("use", entry.span), entry),), entry.span)
        if not isinstance(entry, Mapping) or (used := entry.get("use")) is None:
            return entry
        name = NAME.read(used, self.report)
        if depth >= MAX_INHERITANCE_DEPTH:
            raise fault("circular", f"`{name.text}` uses itself, or pieces use each other too deeply", name.span)
        found, root = self.opener(PIECES, name, path)
        base = self.piece(root.without("tests", "name", "on"), found, depth + 1)
        assert isinstance(base, Mapping)
        return merge(base, entry, self.report, ("pieces", name.text))
