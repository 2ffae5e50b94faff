"""What the shipped files say of themselves, without loading them as games."""

from functools import cache
from typing import NamedTuple

from varengine.storage import lookup
from varengine.syntax.nodes import Node, Scalar, Sequence


class Entry(NamedTuple):
    name: str  # of the file, as `load` takes it
    title: str
    about: str
    aliases: tuple[str, ...]


def _texts(node: Node | None) -> list[str]:
    items = node.items if isinstance(node, Sequence) else (node,)
    return [" ".join(item.text.split()) for item in items if isinstance(item, Scalar)]


@cache
def entries(where: lookup.Category) -> tuple[Entry, ...]:
    found = []
    for name, path in sorted(where.files().items()):
        title, about, aliases = (_texts(lookup.read(path).get(key)) for key in ("name", "about", "aliases"))
        found.append(Entry(name, " ".join(title) or name, " ".join(about), tuple(aliases)))
    return tuple(found)
