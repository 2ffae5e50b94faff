"""Works out a section's settings by applying its parents, oldest first, and then its own keys."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from varengine.diagnostics import Report, Span, did_you_mean, fault
from varengine.protocols.ini.data_files import IniKey, key_for, keys, known_keys, mobility_key, piece_types, table
from varengine.protocols.ini.reader import MAX_FAULTS, MAX_SUGGESTION_CANDIDATES, IniEntry, IniFile, IniSection
from varengine.protocols.ini.settings import EVERYWHERE, NOWHERE, IniSettings, Origin
from varengine.protocols.ini.values import BadValue, assign, assign_piece, region

MAX_PARENTS = 100


def resolve_settings(file: IniFile, section: IniSection) -> IniSettings:
    """Return the section's settings. Raises VariantError with the faults of the section and of its parents."""
    chain = _inheritance_chain(file, section)
    settings, report = IniSettings(), Report()
    if parent := chain[0].parent:
        _apply_built_in(settings, parent.text, parent)
        if parent.text in file.sections and file.sections[parent.text] not in chain:
            settings.notes.append(f"The parent `{parent.text}` is the built-in game, not the section of that name.")
    else:
        _apply_built_in(settings, "", chain[0].name)
        _remove_all_pieces(settings)
    for member in chain:
        report.extend(member.faults)
        _apply_section(settings, member, report)
        report.raise_errors()
    cosmetic = [key for key in table("keys")["cosmetic"] if any(key in member.entries for member in chain)]
    if cosmetic:
        settings.notes.append(f"Left out, since they change no rule: {', '.join(cosmetic)}.")
    if repeated := sorted({key for member in chain for key in member.repeated}):
        settings.notes.append(f"Given twice in a section, where the last counts: {', '.join(repeated)}.")
    return settings


def _inheritance_chain(file: IniFile, section: IniSection) -> list[IniSection]:
    """Return the section's ancestors in the file, oldest first, and then the section itself.

    A built-in game hides a section of the same name, so the chain stops there.
    """
    chain, built_in = [section], table("parents")
    while (parent := chain[-1].parent) and parent.text not in built_in:
        names = [each.name.text for each in chain]
        if parent.text in names:
            cycle = " → ".join([*names[names.index(parent.text) :], parent.text])
            raise fault("parent-cycle", f"the parents go round in a circle: {cycle}", parent, "change one parent")
        if parent.text not in file.sections:
            others = [name for name in list(file.sections)[:MAX_SUGGESTION_CANDIDATES] if name not in names]
            hint = did_you_mean(parent.text, [*others, *filter(None, built_in)])
            raise fault("unknown-parent", f"no section or built-in game is named `{parent.text}`", parent, hint)
        if len(chain) > MAX_PARENTS:
            raise fault("limit", f"a section may have at most {MAX_PARENTS} parents in a row", section.name)
        chain.append(file.sections[parent.text])
    return chain[::-1]


def _remove_all_pieces(settings: IniSettings) -> None:
    for type in list(settings.letters):
        settings.remove(type)


@contextmanager
def _reading(entry: IniEntry, report: Report) -> Iterator[str]:
    """Yield the entry's value, and report a BadValue that the block raises as an error at that value."""
    try:
        yield entry.value.text
    except BadValue as error:
        report.error("bad-value", f"`{entry.key.text}` must be {error}", entry.value)


def _apply_section(settings: IniSettings, section: IniSection, report: Report) -> None:
    """Apply a section's own keys in Fairy-Stockfish's order: board size, pieces, older spellings, rules."""
    unknown = [name for name in section.entries if name not in known_keys()]
    for name in unknown[:MAX_FAULTS]:
        hint = did_you_mean(name, sorted(known_keys()))
        report.error("unknown-key", f"there is no key `{name[:80]}`", section.entries[name].key, hint)
    entries = {name: entry for name, entry in section.entries.items() if name in known_keys()}
    for name, entry in list(entries.items()):
        if not entry.value.text and name not in table("keys")["cosmetic"]:
            report.error("bad-value", f"`{name}` has no value", entries.pop(name).key, "give one, or delete the line")
    minimum = entries.pop("doubleStepRankMin", None) if "doubleStepRank" in entries else None
    if minimum and minimum.value.text != "2":
        message = "`doubleStepRankMin` is refused, since Fairy-Stockfish ignores it beside `doubleStepRank`"
        report.error("refused-key", message, minimum.key, "use `doubleStepRegionWhite` and `doubleStepRegionBlack`")

    def apply_keys(group: dict[str, IniKey]) -> None:
        for name, key in group.items():
            if name in entries:
                with _reading(entries[name], report) as text:
                    assign(settings, key, text)
                settings.origins |= dict.fromkeys(key.fields, Origin(name, entries[name].key))

    apply_keys(keys("size"))
    for type in piece_types():
        if type in entries:
            with _reading(entries[type], report) as text:
                assign_piece(settings, type, text)
            settings.origins[type] = Origin(type, entries[type].key)
        for side in (0, 1):
            if (name := mobility_key(type, side)) in entries:
                with _reading(entries[name], report) as text:
                    white, black = settings.mobility_regions.get(type, (NOWHERE, NOWHERE))
                    settings.mobility_regions[type] = (white, region(text)) if side else (region(text), black)
                settings.origins[mobility_key(type, 0)] = Origin(name, entries[name].key)
    apply_keys(keys("older", "rules"))


def _apply_built_in(settings: IniSettings, name: str, span: Span) -> None:
    """Apply a row of `parents.yaml`. Errors about the fields that the row sets will point at `span`."""
    row: dict[str, Any] = dict(table("parents")[name])
    if "like" in row:
        _apply_built_in(settings, row.pop("like"), span)
    if "size" in row:
        settings.files, settings.ranks = map(int, row.pop("size").split("x"))
    if row.pop("bare", None):
        _remove_all_pieces(settings)
    for letter in row.pop("without", ""):
        settings.remove(settings.type_of(letter) or "")
    for type, text in row.pop("pieces", {}).items():
        assign_piece(settings, type, text)
        settings.origins[type] = Origin(type, span, span.text)
    for other, letter in row.pop("also", {}).items():
        settings.other_letters[other] = settings.type_of(letter) or ""
    for letter, text in row.pop("range", {}).items():
        type = settings.type_of(letter) or ""
        settings.mobility_regions[type] = (region(text), settings.mirrored(region(text)))
        settings.origins[mobility_key(type, 0)] = Origin(mobility_key(type, 0), span, span.text)
    for field, value in row.items():
        _set_built_in_field(settings, field, value)
        settings.origins[field] = Origin(key_for(field), span, span.text)


def _set_built_in_field(settings: IniSettings, field: str, value: str | list[str]) -> None:
    """Set one field from its value in `parents.yaml`, where a list holds White's value and Black's."""
    old = getattr(settings, field)
    key = keys("rules").get(key_for(field)) or IniKey("flag" if isinstance(old, bool) else "text", (), (), ())
    key = replace(key, fields=(field,), sides=(0, 1))
    if key.type == "cells" and isinstance(old, tuple):
        if isinstance(value, str):
            setattr(settings, field, (region(value), settings.mirrored(region(value))))
        else:
            setattr(settings, field, tuple(EVERYWHERE if text == "all" else region(text) for text in value))
    elif isinstance(value, list):
        for side, text in enumerate(value):
            assign(settings, replace(key, sides=(side,)), text)
    elif field == "start_fen":
        # The data file abbreviates a hand: `[3P]` stands for `[PPP]`.
        board, bracket, rest = value.partition("[")
        settings.start_fen = board + bracket + re.sub(r"([0-9]+)([A-Za-z])", lambda run: run[2] * int(run[1]), rest)
    else:
        assign(settings, key, value)
