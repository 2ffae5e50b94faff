"""From the bytes of an ini file to its sections. A fault in a section counts only when that section is wanted."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from varengine.diagnostics import Diagnostic, Source, Span, did_you_mean, fault
from varengine.protocols.ini.tables import known_keys, table
from varengine.storage.decoding import as_source, decode, split_mark
from varengine.syntax.reader import read_bytes

MAX_LISTED = 200
MAX_FAULTS = 10
MAX_LINE_LENGTH = 2000
_LINE = re.compile(r"\S[^\n]*")
_COMMENT = re.compile(r"\s[#;]")
_HEADER = re.compile(r"\[([^\[\]:]*)(?::([^\[\]:]*))?\](?:[#;].*)?")


@dataclass(frozen=True)
class Entry:
    key: Span
    value: Span


@dataclass
class Section:
    """`entries` has the last line for each key, and `repeated` the keys that have earlier ones too."""

    name: Span
    parent: Span | None
    entries: dict[str, Entry] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)


@dataclass
class IniFile:
    name: str
    sections: dict[str, Section]

    def section(self, name: str | None) -> Section:
        """The section of a name or, with None, the only one."""
        if name is None and len(self.sections) == 1:
            return next(iter(self.sections.values()))
        if name in self.sections:
            return self.sections[name]
        names = ", ".join(each[:40] for each in list(self.sections)[:MAX_LISTED])
        listed = f"its sections are {names}" + " and more" * (len(self.sections) > MAX_LISTED)
        if name is None:
            raise fault("which-section", f"{self.name} has {len(self.sections)} sections; name one", None, listed)
        hint = did_you_mean(name, list(self.sections)[:5000], list_up_to=0) or listed
        if name and name in table("parents"):
            hint = f"it is built into Fairy-Stockfish; import a section that starts from it, such as `[mine:{name}]`"
        raise fault("unknown-section", f"{self.name} has no section `{name[:80]}`", None, hint)


def read_ini(path: Path) -> IniFile:
    """Raises VariantError if the file cannot be read, or has no section."""
    source = _source(path)
    sections: dict[str, Section] = {}
    current: Section | None = None
    for found in _LINE.finditer(source.text):
        if found[0][0] in "#;" or (current and len(current.faults) >= MAX_FAULTS and found[0][0] != "["):
            continue
        comment = _COMMENT.search(found[0])
        line = _trimmed(source, found.start(), found.start() + comment.start() if comment else found.end())
        if line.text.startswith("["):
            current = _header(line)
            first = sections.setdefault(current.name.text, current)
            if first is not current and not first.faults:
                message, related = f"there are two sections `{first.name.text[:80]}`", ((first.name, "the first"),)
                first.faults.append(
                    Diagnostic("duplicate-section", message, current.name, "rename one", related=related)
                )
        elif current:
            _add(current, line)
        elif line.text.partition("=")[0].strip() in known_keys() and "=" in line.text:
            raise fault("ini-syntax", "this key is in no section", line, "put a line such as `[mine:chess]` above it")
    if not sections:
        raise fault("no-section", f"{source.name} has no section", None, "a section starts like `[mine:chess]`")
    return IniFile(source.name, sections)


def _source(path: Path) -> Source:
    name = str(path)
    data = read_bytes(path, name)
    if split_mark(data) == ("UTF-8", data) and b"\0" not in data:
        # Keys and values are ASCII, so an older encoding can spoil only comments.
        try:
            return as_source(data.decode(), name)
        except UnicodeDecodeError:
            return as_source(data.decode("cp1252", "replace"), name)
    return decode(data, name)


def _trimmed(source: Source, start: int, end: int) -> Span:
    text = source.text[start:end]
    start += len(text) - len(text.lstrip())
    return Span(source, start, start + len(text.strip()))


def _header(line: Span) -> Section:
    found = _HEADER.fullmatch(line.text)
    if not found or not found[1].strip() or len(line.text) > MAX_LINE_LENGTH:
        raise fault("ini-syntax", "this is no section header", line, "write `[name]` or `[name:parent]`")
    name = _trimmed(line.source, line.start + found.start(1), line.start + found.end(1))
    if not (found[2] or "").strip():
        return Section(name, None)
    return Section(name, _trimmed(line.source, line.start + found.start(2), line.start + found.end(2)))


def _add(section: Section, line: Span) -> None:
    key, sign, _ = line.text.partition("=")
    if len(line.text) > MAX_LINE_LENGTH:
        section.faults.append(Diagnostic("limit", f"this line is longer than {MAX_LINE_LENGTH:,} characters", line))
    elif not sign or not key:
        parts = re.fullmatch(r"(\w+)[:\s]+(.+)", line.text)
        example = f"{parts[1]} = {parts[2][:60]}" if parts and parts[1] in known_keys() else "key = value"
        section.faults.append(Diagnostic("ini-syntax", "this line sets no key", line, f"write `{example}`"))
    else:
        middle = line.start + len(key)
        entry = Entry(_trimmed(line.source, line.start, middle), _trimmed(line.source, middle + 1, line.end))
        if entry.key.text in section.entries:
            section.repeated.append(entry.key.text)
        section.entries[entry.key.text] = entry
