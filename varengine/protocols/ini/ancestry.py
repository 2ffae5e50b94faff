"""Follows a section's parents, and applies them from the oldest on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from varengine.diagnostics import Report, Span, did_you_mean, fault
from varengine.protocols.ini.reader import MAX_FAULTS, Entry, IniFile, Section
from varengine.protocols.ini.settings import EVERYWHERE, NOWHERE, Origin, Settings
from varengine.protocols.ini.tables import Key, key_for, keys, known_keys, piece_types, range_key, table
from varengine.protocols.ini.values import BadValue, assign, assign_piece, region

MAX_PARENTS = 100


def resolve(file: IniFile, section: Section) -> Settings:
    """Raises VariantError with the faults of the section and of its parents."""
    line = _line(file, section)
    settings, report = Settings(), Report()
    if parent := line[0].parent:
        _apply_built_in(settings, parent.text, parent)
        if parent.text in file.sections and file.sections[parent.text] not in line:
            settings.notes.append(f"The parent `{parent.text}` is the built-in game, not the section of that name.")
    else:
        _apply_built_in(settings, "", line[0].name)
        _clear(settings)
    for each in line:
        report.extend(each.faults)
        _apply(settings, each, report)
        report.raise_errors()
    cosmetic = [key for key in table("keys")["cosmetic"] if any(key in each.entries for each in line)]
    if cosmetic:
        settings.notes.append(f"Left out, since they change no rule: {', '.join(cosmetic)}.")
    if repeated := sorted({key for each in line for key in each.repeated}):
        settings.notes.append(f"Given twice in a section, where the last counts: {', '.join(repeated)}.")
    return settings


def _line(file: IniFile, section: Section) -> list[Section]:
    """The section after its parents in the file. A built-in game hides a section of its name."""
    line, built_in = [section], table("parents")
    while (parent := line[-1].parent) and parent.text not in built_in:
        names = [each.name.text for each in line]
        if parent.text in names:
            circle = " → ".join([*names[names.index(parent.text) :], parent.text])
            raise fault("parent-cycle", f"the parents go round in a circle: {circle}", parent, "change one parent")
        if parent.text not in file.sections:
            others = [name for name in list(file.sections)[:5000] if name not in names]
            hint = did_you_mean(parent.text, [*others, *filter(None, built_in)])
            raise fault("unknown-parent", f"no section or built-in game is named `{parent.text}`", parent, hint)
        if len(line) > MAX_PARENTS:
            raise fault("limit", f"a section may have at most {MAX_PARENTS} parents in a row", section.name)
        line.append(file.sections[parent.text])
    return line[::-1]


def _clear(settings: Settings) -> None:
    for type in list(settings.letters):
        settings.remove(type)


@contextmanager
def _reading(entry: Entry, report: Report) -> Iterator[str]:
    try:
        yield entry.value.text
    except BadValue as error:
        report.error("bad-value", f"`{entry.key.text}` must be {error}", entry.value)


def _apply(settings: Settings, section: Section, report: Report) -> None:
    for name in [name for name in section.entries if name not in known_keys()][:MAX_FAULTS]:
        hint = did_you_mean(name, sorted(known_keys()))
        report.error("unknown-key", f"there is no key `{name[:80]}`", section.entries[name].key, hint)
    entries = {name: entry for name, entry in section.entries.items() if name in known_keys()}
    for name, entry in list(entries.items()):
        if not entry.value.text and name not in table("keys")["cosmetic"]:
            report.error("bad-value", f"`{name}` has no value", entries.pop(name).key, "give one, or delete the line")
    if "doubleStepRank" in entries and (least := entries.pop("doubleStepRankMin", None)) and least.value.text != "2":
        message = "`doubleStepRankMin` is refused, since Fairy-Stockfish ignores it beside `doubleStepRank`"
        report.error("refused-key", message, least.key, "use `doubleStepRegionWhite` and `doubleStepRegionBlack`")

    def apply_keys(group: dict[str, Key]) -> None:
        for name in filter(entries.__contains__, group):
            with _reading(entries[name], report) as text:
                assign(settings, group[name], text)
            settings.origins |= dict.fromkeys(group[name].fields, Origin(name, entries[name].key))

    apply_keys(keys("size"))
    for type in piece_types():
        if type in entries:
            with _reading(entries[type], report) as text:
                assign_piece(settings, type, text)
            settings.origins[type] = Origin(type, entries[type].key)
        for side in (0, 1):
            if (name := range_key(type, side)) in entries:
                with _reading(entries[name], report) as text:
                    white, black = settings.ranges.get(type, (NOWHERE, NOWHERE))
                    settings.ranges[type] = (white, region(text)) if side else (region(text), black)
                settings.origins[range_key(type, 0)] = Origin(name, entries[name].key)
    apply_keys(keys("older", "rules"))


def _apply_built_in(settings: Settings, name: str, span: Span) -> None:
    row: dict[str, Any] = dict(table("parents")[name])
    if "like" in row:
        _apply_built_in(settings, row.pop("like"), span)
    if "size" in row:
        settings.files, settings.ranks = map(int, row.pop("size").split("x"))
    if row.pop("bare", None):
        _clear(settings)
    for letter in row.pop("without", ""):
        settings.remove(settings.type_of(letter) or "")
    for type, text in row.pop("pieces", {}).items():
        assign_piece(settings, type, text)
        settings.origins[type] = Origin(type, span, span.text)
    for other, letter in row.pop("also", {}).items():
        settings.other_letters[other] = settings.type_of(letter) or ""
    for letter, text in row.pop("range", {}).items():
        type = settings.type_of(letter) or ""
        settings.ranges[type] = (region(text), settings.mirrored(region(text)))
        settings.origins[range_key(type, 0)] = Origin(range_key(type, 0), span, span.text)
    for field, value in row.items():
        _set(settings, field, value)
        settings.origins[field] = Origin(key_for(field), span, span.text)


def _set(settings: Settings, field: str, value: str | list[str]) -> None:
    old = getattr(settings, field)
    key = keys("rules").get(key_for(field)) or Key("flag" if isinstance(old, bool) else "text", (), (), ())
    key = replace(key, fields=(field,), sides=(0, 1))
    if key.type == "cells" and isinstance(old, tuple):
        if isinstance(value, str):
            setattr(settings, field, (region(value), settings.mirrored(region(value))))
        else:
            setattr(settings, field, tuple(EVERYWHERE if text == "all" else region(text) for text in value))
    elif isinstance(value, list):
        for side, text in enumerate(value):
            assign(settings, replace(key, sides=(side,)), text)
    elif field == "start":
        board, bracket, rest = value.partition("[")
        settings.start = board + bracket + re.sub(r"([0-9]+)([A-Za-z])", lambda run: run[2] * int(run[1]), rest)
    else:
        assign(settings, key, value)
