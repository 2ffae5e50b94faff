"""A playtest's findings as tables of plain text, for the terminal and the page alike."""

from typing import NamedTuple

from varengine.playtesting.estimates import Estimate
from varengine.playtesting.findings import Findings, Version, measures

NOTHING = "-"
_FORMATS = {"length": ".0f", "branching": ".1f"}  # every other measure is a share


class TextTable(NamedTuple):
    heads: list[str]
    rows: list[list[str]]


def _figure(estimate: Estimate | None, form: str) -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})" if estimate else NOTHING


def caption(findings: Findings) -> str:
    games = f"{findings.games:,} {'games' if findings.games > 1 else 'game'}"
    if len(findings.versions) > 1:
        games += " of each"
    legend = "Brackets hold 95% confidence intervals"
    if findings.changes:
        legend += ", and * marks a clear change"
    return f"{games} at level {findings.settings.level}, seed {findings.settings.seed}. {legend}."


def verdict(version: Version) -> str:
    """Return a sentence that names the sides whose scores differ significantly from an equal share."""
    fair = 1 / max(2, len(version.sides))
    ahead = [side.name for side in version.sides if side.score.low > fair]
    behind = [side.name for side in version.sides if side.score.high < fair]
    if ahead or behind:
        return f"The games {'favour' if ahead else 'go against'} {', '.join(ahead or behind)}."
    return "The games show no clear advantage for any side."


def overview(findings: Findings) -> TextTable:
    """Return a row for each measure, with a column for each version and, in a comparison, one for the change."""
    versions = findings.versions
    heads = ["", *(version.name for version in versions)]
    if findings.changes:
        heads.append("change")
    columns = [measures(version) for version in versions]
    rows = []
    for name in dict.fromkeys(name for column in columns for name in column):
        form = _FORMATS.get(name, ".0%")
        row = ["length in plies" if name == "length" else name]
        row += [_figure(column.get(name), form) for column in columns]
        if findings.changes:
            row.append(_change(findings.changes.get(name), form))
        rows.append(row)
    counts = {
        "unfinished games": [version.unfinished for version in versions],
        "repeated games": [findings.games - version.distinct_games for version in versions],
    }
    for name, numbers in counts.items():
        if any(numbers):
            row = [name, *map(str, numbers)]
            if findings.changes:
                row.append("")
            rows.append(row)
    return TextTable(heads, rows)


def _change(change: Estimate | None, form: str) -> str:
    """Format a difference, with a star if its interval excludes zero."""
    text = _figure(change, "+" + form)
    if change and (change.low > 0 or change.high < 0):
        text += " *"
    return text


def endings(findings: Findings) -> TextTable:
    versions = findings.versions
    names = dict.fromkeys(name for version in versions for name in version.endings)
    rows = [[name.replace("_", " "), *(str(version.endings.get(name, 0)) for version in versions)] for name in names]
    return TextTable(["games ended by", *(version.name for version in versions)], rows)


def pieces(version: Version) -> TextTable:
    rows = [
        [
            piece.name,
            NOTHING if piece.from_rules is None else f"{piece.from_rules:.1f}",
            _figure(piece.from_results, ".1f"),
            *(f"{count:,}" for count in (piece.moves, piece.captures, piece.losses)),
        ]
        for piece in version.pieces
    ]
    return TextTable(["piece", "by the rules", "by the results", "moves", "captures", "taken"], rows)
