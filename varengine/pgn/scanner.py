"""Reads PGN text into tags, tokens and variations.

It joins the terminals of `grammar/pgn.lark` into one regular expression, which is several times as fast as Lark's
parser. That parser reads only a text that has a fault, to find the place and the cause.
"""

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from varengine.diagnostics import PgnError, Span
from varengine.pgn.syntax_errors import check_nesting, explain
from varengine.syntax.grammars import parser

_PLAIN_TOKENS = frozenset({"RESULT", "NUMBER", "MOVE", "COMMENT", "NAG", "SUFFIX"})


class Item(NamedTuple):
    """A token, by its terminal's name; a `tag`, whose children are its name and value; or a `variation`."""

    type: str
    text: str
    start: int  # in the whole source
    children: "Sequence[Item]" = ()


_make_item = partial(tuple.__new__, Item)  # twice as fast as `Item(...)`


@cache
def terminal(name: str) -> re.Pattern[str]:
    return re.compile(parser("pgn").get_terminal(name).pattern.to_regexp())


@cache
def _tokens() -> re.Pattern[str]:
    """It matches one token or one tag, and what is ignored ahead of it. The order is that of the priorities."""

    def named(*names: str) -> str:
        return "|".join(f"(?P<{name}>(?>{terminal(name).pattern}))" for name in names)

    ignored = "(?:{})*+".format("|".join(terminal(name).pattern for name in ("SPACE", "EN_PASSANT", "ESCAPED_LINE")))
    tag = rf"(?P<tag>\[{ignored}{named('TAG_NAME')}{ignored}{named('TAG_VALUE')}{ignored}\])"
    tokens = named("RESULT", "NUMBER", "MOVE", "COMMENT", "NAG", "SUFFIX", "OPEN")
    return re.compile(rf"{ignored}(?:{tokens}|{tag}|(?P<CLOSE>\))|(?P<FAULT>[\s\S])|(?P<END>\Z))")


def scan(part: Span, text: str) -> list[Item]:
    """The items of `text`, which stands for a part of the source and has its length. Raises `PgnError`."""
    check_nesting(part)
    offset = part.start
    items: list[Item] = []
    outer: list[list[Item]] = []  # the items so far of each line that has a variation open
    for found in _tokens().finditer(text):
        name = found.lastgroup or ""
        if name in _PLAIN_TOKENS:
            items.append(_make_item((name, found[name], offset + found.start(name), ())))
        elif name == "tag" and not outer:
            tag_name = _make_item(("TAG_NAME", found["TAG_NAME"], offset + found.start("TAG_NAME"), ()))
            value = _make_item(("TAG_VALUE", found["TAG_VALUE"], offset + found.start("TAG_VALUE"), ()))
            items.append(_make_item((name, "[", offset + found.start(name), (tag_name, value))))
        elif name == "OPEN":
            variation: list[Item] = []
            items.append(Item("variation", "(", offset + found.start(name), variation))
            outer.append(items)
            items = variation
        elif name == "CLOSE" and outer:
            items = outer.pop()
        elif name != "END" or outer:
            raise _fault_in(part, text)
    return items


def _fault_in(part: Span, text: str) -> PgnError:
    from lark import UnexpectedInput

    try:
        parser("pgn").parse(text)
    except UnexpectedInput as error:
        return explain(error, part)
    raise AssertionError("the scanner refuses a text that the grammar accepts")
