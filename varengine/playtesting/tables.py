"""A playtest's findings as tables of plain text, for the terminal and the page alike."""

from typing import NamedTuple

from varengine.playtesting.estimates import Estimate
from varengine.playtesting.findings import Findings, Version, measures

NOTHING = "-"


class Table(NamedTuple):
    heads: list[str]
    rows: list[list[str]]


def _figure(estimate: Estimate | None, form: str) -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})" if estimate else NOTHING


def caption(findings: Findings) -> str:
    settings, each = findings.settings, " of each" * (len(findings.versions) > 1)
    games = f"{findings.games:,} game{'s' * (findings.games > 1)}{each}"
    legend = "Brackets hold 95% confidence intervals" + ", and * marks a clear change" * bool(findings.changes)
    return f"{games} at level {settings.level}, seed {settings.seed}. {legend}."


def verdict(version: Version) -> str:
    fair = 1 / max(2, len(version.sides))
    ahead = [side.name for side in version.sides if side.score.low > fair]
    behind = [side.name for side in version.sides if side.score.high < fair]
    if ahead or behind:
        return f"The games {'favour' if ahead else 'go against'} {', '.join(ahead or behind)}."
    return "The games show no clear advantage for any side."


def overview(findings: Findings) -> Table:
    versions, rows = findings.versions, []
    columns = list(map(measures, versions))
    for name in dict.fromkeys(name for column in columns for name in column):
        form = {"length": ".0f", "branching": ".1f"}.get(name, ".0%")
        rows.append([name + " in plies" * (name == "length"), *(_figure(c.get(name), form) for c in columns)])
        if findings.changes:
            change = findings.changes.get(name)
            clear = change and (change.low > 0 or change.high < 0)
            rows[-1].append(_figure(change, "+" + form) + " *" * bool(clear))
    counts = {
        "unfinished games": [version.unfinished for version in versions],
        "repeated games": [findings.games - version.distinct_games for version in versions],
    }
    rows += [[name, *map(str, row), *[""] * bool(findings.changes)] for name, row in counts.items() if any(row)]
    return Table(["", *(version.name for version in versions), *["change"] * bool(findings.changes)], rows)


def endings(findings: Findings) -> Table:
    versions = findings.versions
    names = dict.fromkeys(name for version in versions for name in version.endings)
    rows = [[name.replace("_", " "), *(str(version.endings.get(name, 0)) for version in versions)] for name in names]
    return Table(["games ended by", *(version.name for version in versions)], rows)


def pieces(version: Version) -> Table:
    rows = [
        [
            piece.name,
            NOTHING if piece.from_rules is None else f"{piece.from_rules:.1f}",
            _figure(piece.from_results, ".1f"),
            *(f"{count:,}" for count in (piece.moves, piece.captures, piece.losses)),
        ]
        for piece in version.pieces
    ]
    return Table(["piece", "by the rules", "by the results", "moves", "captures", "taken"], rows)
