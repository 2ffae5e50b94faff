"""Reads YAML into nodes. Every fault is a VariantError.

>>> read_text("letter: N", "knight.yaml").get("letter").text
'N'
"""

import re
from functools import lru_cache
from pathlib import Path

from varengine.diagnostics import Source, Span, VariantError, fault
from varengine.storage.decoding import MAX_FILE_BYTES, as_source, read_source, too_large
from varengine.syntax.composer import compose
from varengine.syntax.nodes import Mapping, Node, Scalar
from varengine.syntax.typos import character_name, malformed_key_value

_MAX_KEPT_LENGTH = 5000

# Beside what YAML forbids: the line breaks that it knows and editors do not, and a stray byte order mark.
_FORBIDDEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def read_file(path: Path, name: str | None = None) -> Mapping:
    """The mapping in a file. Diagnostics call the file `name`, or else by its path."""
    return read_mapping(read_source(path, name))


def read_text(text: str, name: str) -> Mapping:
    """The mapping that `text` holds."""
    return _read_mapping(_bounded(text, name))


def read_value(text: str, name: str) -> Node:
    """The one value of any shape that `text` holds. A blank text is an empty scalar."""
    return _read(_bounded(text, name))


def _bounded(text: str, name: str) -> Source:
    if len(text) > MAX_FILE_BYTES or len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise too_large(name)
    return as_source(text, name)


def _read(source: Source) -> Node:
    if found := _FORBIDDEN.search(source.text):
        message = f"{character_name(found[0])} cannot stand in a YAML file"
        raise fault("bad-character", message, Span(source, *found.span()), "delete it")
    if found := re.search(r"^%TAG\b", source.text, re.MULTILINE):
        raise fault("yaml-tag", "YAML tags are not supported", Span(source, *found.span()), "delete this line")
    if found := re.match(r"\s*(```.*)", source.text):
        hint = "delete this line and the one that closes it"
        raise fault("yaml-syntax", "this is a Markdown fence, not YAML", Span(source, *found.span(1)), hint)
    return compose(source)


def read_mapping(source: Source) -> Mapping:
    """The mapping in a text. A few are kept, since most games read the same shipped files."""
    return _read_small_mapping(source) if len(source.text) <= _MAX_KEPT_LENGTH else _read_mapping(source)


@lru_cache(maxsize=256)
def _read_small_mapping(source: Source) -> Mapping:
    return _read_mapping(source)


def _read_mapping(source: Source) -> Mapping:
    node = _read(source)
    if isinstance(node, Mapping):
        return node
    hint = "write one `key: value` to a line, such as `name: My variant`"
    if isinstance(node, Scalar):
        if not node.text:
            raise fault("empty-file", "the file is empty", Span(source, 0, 0), hint)
        if problem := malformed_key_value(node.span):
            raise VariantError([problem])
    found = "plain text" if isinstance(node, Scalar) else "a list"
    raise fault("not-a-mapping", f"the file holds {found}, not keys with values", node.span, hint)
