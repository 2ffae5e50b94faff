"""Builds nodes from PyYAML's events, keeping text as text and watching the limits as it goes."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from varengine.diagnostics import Diagnostic, Report, Source, Span, VariantError, already_reported, fault
from varengine.syntax import typos
from varengine.syntax.flow import Entry, Piece, join_entries, join_items
from varengine.syntax.keys import build_mapping, count_copies
from varengine.syntax.limits import MAX_CHARACTERS, MAX_NESTING, MAX_NODES, too_deep, too_many
from varengine.syntax.nodes import Node, Scalar, Sequence

# libyaml, which PyYAML's wheels include, is many times faster than the Python parser.
Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_GAP = r"(?:\s|#[^\n]*+)*+"
_ANCHOR = re.compile(r"&[\w-]+" + _GAP, re.ASCII)
_COLON = re.compile(_GAP + ":", re.ASCII)
_SURROGATE = re.compile("[\ud800-\udfff]")


def compose(source: Source) -> Node:
    """The one document in `source`, or an empty scalar if there is none. Raises VariantError."""
    if len(source.text) > MAX_NODES:
        _survey(source)
    return _Composer(source).run()


def _survey(source: Source) -> None:
    """Refuse a long file that is plainly past a limit. Counting events is far quicker than building nodes."""
    nodes = depth = 0
    # Whatever else is wrong, the composer will meet it again and explain it.
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        for event in iter(Parser(source.text).get_event, None):
            nodes += isinstance(event, yaml.NodeEvent)
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if nodes > MAX_NODES or depth > MAX_NESTING:
                span = Span(source, event.start_mark.index, event.end_mark.index)
                break
    if depth > MAX_NESTING:
        raise VariantError([too_deep(span)])
    if nodes > MAX_NODES:
        raise too_many(span, f"{MAX_NODES:,} values")


class _Anchored(NamedTuple):
    """A node with an anchor, and what each alias of it adds to the document."""

    node: Node
    nodes: int
    characters: int
    height: int


class _Composer:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._parser = Parser(source.text)
        self._report = Report()
        self._anchors: dict[str, _Anchored | None] = {}  # None while the node is still being read
        self._brackets: list[int] = []
        self._last: Any = None
        self._end = 0  # of the last node as written, which for an alias is not the end of its span
        self._nodes = self._characters = self._deepest = 0

    def run(self) -> Node:
        with self._report.catching():
            root = self._document()
        self._report.raise_errors()
        return root

    def _document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return Scalar("", Span(self._source, 0, 0))
        root = self._node(self._next(), 0).node
        self._next()
        if isinstance(event := self._next(), yaml.DocumentStartEvent):
            hint = "remove this line, or move what follows to a file of its own"
            raise fault("several-documents", "a file holds one YAML document, not two", self._span(event), hint)
        return root

    def _next(self) -> Any:
        try:
            self._last = self._parser.get_event()
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            # A look-alike space makes its line plain text, and the parser then fails on a later one.
            if any(found.code == "odd-space" for found in self._report.diagnostics):
                raise already_reported() from None
            from varengine.syntax.yaml_errors import explain

            opening = self._brackets[-1] if self._brackets else None
            raise VariantError([explain(error, self._source, self._last, opening)]) from None
        return self._last

    def _span(self, event: Any) -> Span:
        return Span(self._source, event.start_mark.index, event.end_mark.index)

    def _note(self, slip: Diagnostic | None) -> None:
        if slip:
            self._report.add(slip)

    def _count(self, event: Any, nodes: int, characters: int, depth: int) -> None:
        self._nodes += nodes
        self._characters += characters
        if depth > self._deepest:
            self._deepest = depth
        if depth > MAX_NESTING:
            raise VariantError([too_deep(self._span(event))])
        if self._nodes > MAX_NODES:
            raise too_many(self._span(event), f"{MAX_NODES:,} values")
        if self._characters > MAX_CHARACTERS:
            raise too_many(self._span(event), f"{MAX_CHARACTERS:,} characters")

    def _node(self, event: Any, depth: int) -> Piece:
        if isinstance(event, yaml.AliasEvent):
            return Piece(self._alias(event, depth))
        start = event.start_mark.index
        if event.tag is not None:
            raise VariantError([self._tag_slip(start)])
        if event.anchor is None:
            return self._content(event, start, depth)
        self._anchors[event.anchor] = None
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = depth
        anchor = _ANCHOR.match(self._source.text, start)
        piece = self._content(event, anchor.end() if anchor else start, depth)
        size = self._nodes - nodes, self._characters - characters, self._deepest - depth
        self._anchors[event.anchor] = _Anchored(piece.node, *size)
        self._deepest = max(deepest, self._deepest)
        return piece

    def _tag_slip(self, start: int) -> Diagnostic:
        start = self._source.text.index("!", start)
        span = typos.rest_of_value(self._source, start, in_flow=bool(self._brackets))
        hint = f"remove the tag, or {typos.quote_hint(span.text)}"
        return Diagnostic("yaml-tag", "`!` starts a YAML tag, and tags are not supported", span, hint)

    def _alias(self, event: Any, depth: int) -> Node:
        name = typos.brief(event.anchor)
        if event.anchor not in self._anchors:
            span = typos.rest_of_value(self._source, event.start_mark.index, in_flow=bool(self._brackets))
            message = f"`*` starts an alias, but no anchor `&{name}` comes before it"
            raise fault("unknown-alias", message, span, f"if this is text, {typos.quote_hint(span.text)}")
        anchored = self._anchors[event.anchor]
        if anchored is None:
            message = f"`*{name}` stands inside the value that it names"
            raise fault("alias-cycle", message, self._span(event), "a value cannot contain itself")
        self._count(event, anchored.nodes, anchored.characters, depth + anchored.height)
        self._end = event.end_mark.index
        return anchored.node

    def _content(self, event: Any, start: int, depth: int) -> Piece:
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), depth)
            return self._scalar(event, start) if event.value or event.style else self._absent(event)
        self._count(event, 1, 0, depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            return Piece(self._sequence(event, start, depth + 1))
        return Piece(self._mapping(event, start, depth + 1))

    def _scalar(self, event: Any, start: int) -> Piece:
        self._end = event.end_mark.index
        if event.style in ("|", ">"):
            self._end = start + len(self._source.text[start : self._end].rstrip())
        scalar = Scalar(event.value, Span(self._source, start, self._end))
        if event.style:
            if _SURROGATE.search(scalar.text):
                raise fault("bad-escape", "an escape here names no character", scalar.span, "use single quotes")
            return Piece(scalar)
        if not scalar.text.isascii():
            self._note(typos.odd_space(scalar.span) or typos.curly_quotes(scalar.span))
        if self._brackets and "?" in scalar.text:
            raise VariantError([typos.question_mark(self._source, start, self._brackets[-1])])
        return Piece(scalar, scalar)

    def _absent(self, event: Any) -> Piece:
        """An empty scalar, placed at the colon or dash that announced it."""
        if not self._brackets:  # Between brackets, libyaml marks the next token instead.
            self._end = min(event.end_mark.index, len(self._source.text))
        if event.anchor is not None:
            self._note(typos.needs_quotes(self._span(event), "the value is empty, because `&` starts an anchor"))
        else:
            self._note(typos.swallowed_value(self._source, self._end))
        return Piece(Scalar("", Span(self._source, max(self._end - 1, 0), self._end)))

    def _sequence(self, opening: Any, start: int, depth: int) -> Sequence:
        if opening.flow_style:
            self._brackets.append(start)
        items = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._node(event, depth))
        if opening.flow_style:
            self._brackets.pop()
            self._end = self._span(event).end
            items = join_items(items)
        return Sequence(tuple(item.node for item in items), Span(self._source, start, self._end))

    def _mapping(self, opening: Any, start: int, depth: int) -> Node:
        # The pair in `[a: b]` is a flow mapping too, but has no braces.
        braced = opening.flow_style and opening.end_mark.index > start and self._source.text[start] == "{"
        if braced:
            self._brackets.append(start)
        entries = []
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            entries.append(self._entry(event, depth))
        if braced:
            self._brackets.pop()
            self._end = self._span(event).end
            entries = join_entries(entries)
        span = Span(self._source, start, self._end)
        colonless = [key for key, value in entries if value is None]
        for key in colonless:
            if key.plain:
                self._note(typos.broken_entry(key.plain.span))
        if braced and entries and len(colonless) == len(entries):
            return Scalar(span.text, span)
        self._count(opening, count_copies(entries), 0, depth)
        return build_mapping(entries, span, self._report)

    def _entry(self, event: Any, depth: int) -> Entry:
        key = self._node(event, depth)
        colon = _COLON.match(self._source.text, self._end)
        following = self._next()
        if not colon and isinstance(following, yaml.ScalarEvent) and not following.value:
            self._count(event, 1, 0, depth)
            return Entry(key, None)
        if colon:
            self._end = colon.end()
        value = self._node(following, depth)
        if value.plain and value.plain.text.isascii() and following.start_mark.line > event.start_mark.line:
            self._note(typos.broken_entry(value.plain.span))
        return Entry(key, value)
