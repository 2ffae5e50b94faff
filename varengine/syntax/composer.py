"""Builds nodes from PyYAML's events. Every scalar stays text, and the limits are checked while reading."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from varengine.diagnostics import Diagnostic, Report, Source, Span, VariantError, already_reported, fault
from varengine.syntax import typos
from varengine.syntax.flow import Fragment, FragmentPair, join_entries, join_items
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
        _check_size(source)
    return _Composer(source).run()


def _check_size(source: Source) -> None:
    """Refuse a long file that is past the limit on nodes or nesting. Counting events is far quicker than building
    nodes.
    """
    nodes = depth = 0
    # Whatever else is wrong, the composer will meet it again and explain it.
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        for event in iter(Parser(source.text).get_event, None):
            if isinstance(event, yaml.NodeEvent):
                nodes += 1
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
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
    """A recursive descent over the parser's events. `depth` is the number of collections around a node."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._parser = Parser(source.text)
        self._report = Report()
        self._anchors: dict[str, _Anchored | None] = {}  # None while the node is still being read
        self._brackets: list[int] = []  # the offsets of the open `[` and `{`
        self._last: Any = None  # the last event
        self._end = 0  # the offset after the last node read; for an alias, after `*name` and not after its target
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
        """Return the next event. Raises VariantError with the likely cause if the parser fails."""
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

    def _report_if_any(self, diagnostic: Diagnostic | None) -> None:
        if diagnostic:
            self._report.add(diagnostic)

    def _count(self, event: Any, nodes: int, characters: int, depth: int) -> None:
        """Add to the running totals, and raise if one passes its limit."""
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

    def _node(self, event: Any, depth: int) -> Fragment:
        """Read the node that starts with `event`, and record it if it has an anchor."""
        if isinstance(event, yaml.AliasEvent):
            return Fragment(self._alias(event, depth))
        start = event.start_mark.index
        if event.tag is not None:
            raise VariantError([self._tag_error(start)])
        if event.anchor is None:
            return self._content(event, start, depth)
        self._anchors[event.anchor] = None
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = depth
        anchor = _ANCHOR.match(self._source.text, start)
        fragment = self._content(event, anchor.end() if anchor else start, depth)
        size = self._nodes - nodes, self._characters - characters, self._deepest - depth
        self._anchors[event.anchor] = _Anchored(fragment.node, *size)
        self._deepest = max(deepest, self._deepest)
        return fragment

    def _tag_error(self, start: int) -> Diagnostic:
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

    def _content(self, event: Any, start: int, depth: int) -> Fragment:
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), depth)
            return self._scalar(event, start) if event.value or event.style else self._missing_value(event)
        self._count(event, 1, 0, depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            return Fragment(self._sequence(event, start, depth + 1))
        return Fragment(self._mapping(event, start, depth + 1))

    def _scalar(self, event: Any, start: int) -> Fragment:
        self._end = event.end_mark.index
        if event.style in ("|", ">"):
            self._end = start + len(self._source.text[start : self._end].rstrip())
        scalar = Scalar(event.value, Span(self._source, start, self._end))
        if event.style:
            if _SURROGATE.search(scalar.text):
                raise fault("bad-escape", "an escape here names no character", scalar.span, "use single quotes")
            return Fragment(scalar)
        if not scalar.text.isascii():
            self._report_if_any(typos.odd_space(scalar.span) or typos.curly_quotes(scalar.span))
        if self._brackets and "?" in scalar.text:
            raise VariantError([typos.question_mark(self._source, start, self._brackets[-1])])
        return Fragment(scalar, scalar)

    def _missing_value(self, event: Any) -> Fragment:
        """Return an empty scalar for a missing value, placed at the colon or dash before it."""
        if not self._brackets:  # Between brackets, libyaml marks the next token instead.
            self._end = min(event.end_mark.index, len(self._source.text))
        if event.anchor is not None:
            self._report_if_any(
                typos.needs_quotes(self._span(event), "the value is empty, because `&` starts an anchor")
            )
        else:
            self._report_if_any(typos.value_read_as_comment(self._source, self._end))
        return Fragment(Scalar("", Span(self._source, max(self._end - 1, 0), self._end)))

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
                self._report_if_any(typos.malformed_key_value(key.plain.span))
        if braced and entries and len(colonless) == len(entries):  # `{a, b}` is a set in an expression
            return Scalar(span.text, span)
        self._count(opening, count_copies(entries), 0, depth)
        return build_mapping(entries, span, self._report)

    def _entry(self, event: Any, depth: int) -> FragmentPair:
        """Read one key and its value."""
        key = self._node(event, depth)
        colon = _COLON.match(self._source.text, self._end)
        following = self._next()
        if not colon and isinstance(following, yaml.ScalarEvent) and not following.value:
            self._count(event, 1, 0, depth)
            return FragmentPair(key, None)
        if colon:
            self._end = colon.end()
        value = self._node(following, depth)
        if value.plain and value.plain.text.isascii() and following.start_mark.line > event.start_mark.line:
            self._report_if_any(typos.malformed_key_value(value.plain.span))
        return FragmentPair(key, value)
