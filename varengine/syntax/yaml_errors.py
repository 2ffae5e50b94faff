"""Turns a parser's failure into the mistake that probably caused it.

libyaml and the Python parser word their errors differently, so the guesses rely mostly on the text at the failure. Each
guess returns None if it does not apply.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from varengine.diagnostics import Diagnostic, Source, Span
from varengine.syntax import typos
from varengine.syntax.limits import too_deep

_CLOSERS = {"[": "]", "{": "}"}
_KEY = re.compile(r"(?:- +)*+[\w-][\w -]{0,80}:(?:\s|$)")


@dataclass(frozen=True, slots=True)
class _Failure:
    """A parser error. `problem` and `context` are PyYAML's two messages, and `at` and `context_at` their offsets."""

    source: Source
    problem: str
    at: int
    context: str
    context_at: int
    last: Any  # the last event before the failure
    opening: int | None  # the innermost bracket still open

    @property
    def char(self) -> str:
        return self.source.text[self.at : self.at + 1]

    def point(self, at: int) -> Span:
        """Return the span of one character. The end of the file is shown at the end of its last line."""
        at = min(at, len(self.source.text.rstrip("\n")))
        return Span(self.source, at, min(at + 1, len(self.source.text)))

    def line(self, at: int) -> Span:
        """The line around an offset, without its indentation."""
        text = self.source.text
        start = text.rfind("\n", 0, at) + 1
        line = text[start:].partition("\n")[0]
        return Span(self.source, start + len(line) - len(line.lstrip(" ")), start + len(line))

    def value(self, at: int, *, in_flow: bool | None = None) -> Span:
        return typos.rest_of_value(self.source, at, in_flow=self.opening is not None if in_flow is None else in_flow)

    def last_plain(self) -> Span | None:
        """The last event, if it was an unquoted scalar."""
        if isinstance(self.last, yaml.ScalarEvent) and self.last.value and not self.last.style:
            event: Any = self.last
            return Span(self.source, event.start_mark.index, event.end_mark.index)
        return None


def explain(error: Exception, source: Source, last: Any, opening: int | None) -> Diagnostic:
    """A diagnostic for `error`, given the last event before it and the offset of the innermost open bracket."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        at = min(last.end_mark.index, len(source.text)) if last else 0
        message = "an escape or a number after this place is out of range"
        return Diagnostic("bad-escape", message, Span(source, at, at), "put text with backslashes in single quotes")
    at = min(error.problem_mark.index, len(source.text))
    context_at = min(error.context_mark.index, at) if error.context_mark else at
    failure = _Failure(source, error.problem or "", at, error.context or "", context_at, last, opening)
    if "nesting" in failure.problem:  # libyaml looks ahead, so it may reach its own limit first
        return too_deep(failure.point(at))
    for guess in (_tab, _diagram, _quoted, _indicator, _tight_colon, _in_brackets, _keyless_line, _colon, _trailing):
        if diagnostic := guess(failure):
            return diagnostic
    if "block" in failure.context and failure.line(at).start == at:
        return _indentation(failure)
    hint = "check the indentation, and quote text that holds any of : , [ ] { } #"
    return Diagnostic("yaml-syntax", "this is not valid YAML", failure.point(at), hint)


def _tab(failure: _Failure) -> Diagnostic | None:
    for at in (failure.line(failure.at).start, failure.at):
        if failure.source.text.startswith("\t", at):
            return Diagnostic("tab", "YAML does not allow a tab here", failure.point(at), "use spaces instead")
    return None


def _diagram(failure: _Failure) -> Diagnostic | None:
    """A block scalar that ended early, because a later row is indented less than the first."""
    last = failure.last
    if getattr(last, "style", None) not in ("|", ">"):
        return None
    header, text = failure.line(last.start_mark.index), failure.source.text
    rest = text[last.end_mark.index :].lstrip()
    row = failure.line(len(text) - len(rest))
    if not rest or row.column <= header.column or _KEY.match(row.text):
        return None
    return Diagnostic(
        "diagram-indent",
        "this row is indented less than the first row, which sets the left margin of the block",
        row,
        f"write `{last.style}1` for `{last.style}`, and rows may start anywhere to the right of the key",
        related=((failure.point(last.start_mark.index), "the block starts here"),),
    )


def _quoted(failure: _Failure) -> Diagnostic | None:
    """A bad escape between quotes, or a quote that is never closed."""
    if "quoted scalar" not in failure.context:
        return None
    if "escape" in failure.problem or "hex" in failure.problem:
        message = "a backslash between double quotes starts an escape, and this is not a valid one"
        return Diagnostic("bad-escape", message, failure.point(failure.at), "use single quotes, or write `\\\\`")
    place = failure.point(failure.context_at)
    return Diagnostic("unclosed-quote", "this quote is never closed", place, f"end the text with {place.text}")


def _indicator(failure: _Failure) -> Diagnostic | None:
    """An unquoted value that begins with a YAML indicator, such as `*`, `@` or `>`."""
    scanning = any(kind in failure.context for kind in ("alias", "anchor", "tag", "block scalar", "directive"))
    at = failure.context_at if scanning else failure.at
    text = failure.source.text
    before, char = text[:at].rstrip(" "), text[at : at + 1]
    starts_value = not before or before[-1] in ":-,[{\n"
    if not char or not starts_value or not (scanning or char in "@`%|>-?,"):
        return None
    if char in "-?" and failure.line(at).start == at:
        return None
    if char == "," and failure.opening is not None:
        return Diagnostic("yaml-syntax", "nothing stands before this comma", failure.point(at), "remove it")
    in_flow = failure.opening is not None or bool(re.search(r"[\[{]", text[failure.line(at).start : at]))
    return typos.needs_quotes(failure.value(at, in_flow=in_flow), f"unquoted text cannot start with `{char}`")


def _tight_colon(failure: _Failure) -> Diagnostic | None:
    """`{leap:[1, 2]}` and `{letter:}`, which only libyaml refuses."""
    if "unexpected ':'" not in failure.problem:
        return None
    key = typos.brief(failure.source.text[failure.context_at : failure.at])
    message = f"a space and a value must follow `{key}:`"
    return Diagnostic("missing-space", message, failure.point(failure.at), f"write `{key}: VALUE`")


def _in_brackets(failure: _Failure) -> Diagnostic | None:
    """Any failure inside `[...]` or `{...}`: missing quotes, a missing comma, or a wrong or missing bracket."""
    if failure.opening is None:
        return None
    char, opening, plain = failure.char, failure.point(failure.opening), failure.last_plain()
    closer, related = _CLOSERS[opening.text], ((opening, "the bracket opens here"),)
    same_line = opening.line == failure.point(failure.at).line
    if plain and char == "?":
        return typos.question_mark(failure.source, plain.start, opening.start)
    if plain and char in _CLOSERS and "\n" not in failure.source.text[plain.start : failure.at]:
        return typos.needs_quotes(failure.value(plain.start), f"unquoted text between brackets cannot hold `{char}`")
    if char in ("]", "}"):
        written = failure.source.text[opening.start : failure.at]
        hint = f"write `{written}{closer}`" if typos.brief(written) == written.strip() else f"write `{closer}`"
        message = f"`{opening.text}` is closed by `{char}`"
        return Diagnostic("mismatched-bracket", message, failure.point(failure.at), hint, related=related)
    if char and (diagnostic := _trailing(failure)):
        return diagnostic
    if char and same_line:
        hint = "separate entries with commas, and quote text that holds `: `"
        return Diagnostic("missing-comma", f"a comma or `{closer}` is missing", failure.point(failure.at), hint)
    hint = f"close it with `{closer}`, and put commas between its entries"
    related = ((failure.point(failure.at), "it is still open here"),)
    return Diagnostic("unclosed-bracket", f"this `{opening.text}` is never closed", opening, hint, related=related)


def _keyless_line(failure: _Failure) -> Diagnostic | None:
    if "simple key" not in failure.context:
        return None
    line = failure.value(failure.context_at)
    hint = "write `key: value`, or indent the line if it continues the one above"
    return typos.malformed_key_value(line) or Diagnostic("missing-colon", "this line has no `key:`", line, hint)


def _colon(failure: _Failure) -> Diagnostic | None:
    """A colon after text that cannot be a key, because the text began on an earlier line or is itself a value."""
    if "mapping values" not in failure.problem:
        return None
    text, line = failure.source.text, failure.line(failure.at)
    if (key := _KEY.match(line.text)) and line.start + key.end() <= failure.at:
        start = line.end - len(line.text[key.end() :].lstrip())
        return typos.needs_quotes(failure.value(start), "unquoted text cannot hold `: ` or end with `:`")
    plain = failure.last_plain()
    above = failure.line(plain.start if plain else len(text[: line.start].rstrip()))
    if _KEY.match(above.text):
        return _indentation(failure)
    hint = "write `key: value`"
    return typos.malformed_key_value(above) or Diagnostic("missing-colon", "this line has no `key:`", above, hint)


def _trailing(failure: _Failure) -> Diagnostic | None:
    """Text after a closing bracket or quote, as in `[F-R]W` or `{a, b} == c`."""
    text, line = failure.source.text, failure.line(failure.at)
    before = text[line.start : failure.at].rstrip()
    if not before or before[-1] not in "]}\"'" or (failure.opening is not None and _KEY.match(text, failure.at)):
        return None
    if failure.char in ("]", "}"):
        message = f"this `{failure.char}` closes nothing"
        return Diagnostic("mismatched-bracket", message, failure.point(failure.at), "remove it")
    colon = before.find(": ") if failure.opening is None else before.rfind(": ")
    value = before[colon + 2 :].lstrip() if colon >= 0 else before.lstrip("- ")
    span = failure.value(line.start + len(before) - len(value))
    return typos.needs_quotes(span, f"YAML ends the value at `{before[-1]}`, but more text follows")


def _indentation(failure: _Failure) -> Diagnostic:
    line = failure.line(failure.at)
    hint = "start the keys of one mapping, or the dashes of one list, in the same column"
    return typos.malformed_key_value(line) or Diagnostic(
        "bad-indent", "this line is out of step with those above", line, hint
    )
