"""Reads YAML into nodes. Every fault is a VariantError.

>>> read_text("letter: N", "knight.yaml").get("letter").text
'N'
"""

import os
import re
from pathlib import Path

from varengine.diagnostics import Source, Span, VariantError, fault
from varengine.storage.decoding import as_source, decode
from varengine.syntax.composer import compose
from varengine.syntax.limits import MAX_FILE_BYTES, too_large
from varengine.syntax.nodes import Mapping, Node, Scalar
from varengine.syntax.typos import broken_entry, character_name

# Beside what YAML forbids: the line breaks that it knows and editors do not, and a stray byte order mark.
_FORBIDDEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def read_file(path: Path, name: str | None = None) -> Mapping:
    """The mapping in a file. Diagnostics call the file `name`, or else by its path."""
    name = str(path) if name is None else name
    return _read_mapping(decode(read_bytes(path, name), name))


def read_text(text: str, name: str) -> Mapping:
    """The mapping that `text` holds."""
    return _read_mapping(_bounded(text, name))


def read_value(text: str, name: str) -> Node:
    """The one value of any shape that `text` holds. A blank text is an empty scalar."""
    return _read(_bounded(text, name))


def read_bytes(path: Path, name: str) -> bytes:
    """A file of at most `MAX_FILE_BYTES` bytes. `name` is what messages call it."""
    if os.path.isdir(path):
        raise fault("not-a-file", f"{name} is a folder, not a file", None, "name a file inside it")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise fault("file-not-found", f"there is no file {name}", None, "check the spelling and the folder") from None
    except OSError as error:
        message = f"{name} cannot be read: {error.strerror}"
        raise fault("unreadable-file", message, None, "check the path and its permissions") from None
    if len(data) > MAX_FILE_BYTES:
        raise too_large(name)
    return data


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


def _read_mapping(source: Source) -> Mapping:
    node = _read(source)
    if isinstance(node, Mapping):
        return node
    hint = "write one `key: value` to a line, such as `name: My variant`"
    if isinstance(node, Scalar):
        if not node.text:
            raise fault("empty-file", "the file is empty", Span(source, 0, 0), hint)
        if slip := broken_entry(node.span):
            raise VariantError([slip])
    found = "plain text" if isinstance(node, Scalar) else "a list"
    raise fault("not-a-mapping", f"the file holds {found}, not keys with values", node.span, hint)
