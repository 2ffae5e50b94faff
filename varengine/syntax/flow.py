"""Rejoins the expressions that YAML splits at commas inside `[...]` and `{...}`."""

import re
from typing import NamedTuple

from varengine.diagnostics import Span
from varengine.syntax.nodes import Node, Scalar

_INTEGER = re.compile(r"[+-]?\d+")


class Fragment(NamedTuple):
    """A node as YAML parsed it, which may be part of an expression.

    `plain` is the same node if it is an unquoted scalar and not an alias, and otherwise None.
    """

    node: Node
    plain: Scalar | None = None


class FragmentPair(NamedTuple):
    """A key and its value in a mapping. The value is None if no colon follows the key."""

    key: Fragment
    value: Fragment | None


def join_items(items: list[Fragment]) -> list[Fragment]:
    """Return the items of a flow sequence, with parts such as `f(a` and `b)` joined."""
    joined: list[Fragment] = []
    index = 0
    while index < len(items):
        item, joiner = items[index], _ScalarJoiner.opened_by(items[index])
        index += 1
        while joiner and index < len(items) and joiner.take(items[index]):
            index += 1
        joined.append(joiner.fragment() if joiner else item)
    return joined


def join_entries(entries: list[FragmentPair]) -> list[FragmentPair]:
    """Return the entries of a flow mapping, with split keys and values joined.

    YAML reads `{x: f(a, b)}` as `x: f(a` and a key `b)` without a value. `{x: 1, 2}` is split in the same way.
    """
    joined: list[FragmentPair] = []
    index = 0
    while index < len(entries):
        key, value = entries[index]
        index += 1
        if value is None and (joiner := _ScalarJoiner.opened_by(key)):
            while value is None and index < len(entries) and joiner.take(entries[index].key):
                value = entries[index].value
                index += 1
            key = joiner.fragment()
        if value is not None and (joiner := _ScalarJoiner.opened_by(value, numbers=True)):
            while index < len(entries) and entries[index].value is None and joiner.take(entries[index].key):
                index += 1
            value = joiner.fragment()
        joined.append(FragmentPair(key, value))
    return joined


class _ScalarJoiner:
    """Joins plain scalars: up to the parenthesis that closes the first one, or for as long as they are integers."""

    def __init__(self, first: Scalar, unclosed: int) -> None:
        self._source, self._start, self._end = first.span.source, first.span.start, first.span.end
        self._parts = [first.text]
        self._unclosed = unclosed
        self._numbers = unclosed == 0

    @classmethod
    def opened_by(cls, fragment: Fragment, *, numbers: bool = False) -> "_ScalarJoiner | None":
        """Return a joiner if the fragment leaves a parenthesis open or, with `numbers`, is an integer."""
        if fragment.plain is None:
            return None
        unclosed = _unclosed_parentheses(fragment.plain.text)
        if unclosed > 0 or (numbers and _INTEGER.fullmatch(fragment.plain.text)):
            return cls(fragment.plain, unclosed)
        return None

    def take(self, fragment: Fragment) -> bool:
        """Append the fragment if it continues the text. Return whether it did."""
        scalar = fragment.plain
        if scalar is None:
            return False
        continues = _INTEGER.fullmatch(scalar.text) if self._numbers else self._unclosed > 0
        if not continues:
            return False
        gap = self._source.text[self._end : scalar.span.start]
        self._parts += [gap if gap.strip(" ") == "," else ", ", scalar.text]
        self._end = scalar.span.end
        self._unclosed += _unclosed_parentheses(scalar.text)
        return True

    def fragment(self) -> Fragment:
        scalar = Scalar("".join(self._parts), Span(self._source, self._start, self._end))
        return Fragment(scalar, scalar)


def _unclosed_parentheses(text: str) -> int:
    return text.count("(") - text.count(")")
