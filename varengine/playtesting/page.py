"""A playtest's findings as one HTML page, which has no script and fetches nothing."""

import re
from html import escape

from varengine.playtesting import plots, tables
from varengine.playtesting.findings import Findings, Version

_QUOTED, _CODE = re.compile("`([^`]*)`"), r"<code>\1</code>"
STYLE = """
:root { color-scheme: light dark; --ink: #1f2430; --soft: #5c6475; --rule: #e1e4ea; --card: #fff; --page: #f4f5f8;
  --s0: #2563b8; --s1: #d2691e }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ee; --soft: #a2a9b8; --rule: #353b48; --card: #20242d;
  --page: #16191f; --s0: #6ea8fe; --s1: #f5a45c } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 1040px;
  margin: 0 auto; padding: 24px 16px; overflow-wrap: break-word }
h1 { margin: 0; font-size: 26px } h2 { margin: 0 0 8px; font-size: 16px }
p { margin: 6px 0 } .soft { color: var(--soft) }
main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
  margin-top: 16px }
section { background: var(--card); border: 1px solid var(--rule); border-radius: 8px; padding: 16px; overflow-x: auto }
.wide { grid-column: 1 / -1 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; text-align: right; border-bottom: 1px solid var(--rule); white-space: nowrap }
th { color: var(--soft); font-weight: 500 } th:first-child, td:first-child { text-align: left }
@media (max-width: 600px) { th, td { white-space: normal; padding: 4px; font-size: 13px } }
svg { display: block; width: 100%; max-width: 560px } text { font-size: 12px; fill: var(--soft) }
.grid { stroke: var(--rule) } .mark { stroke: var(--soft); stroke-dasharray: 3 3 }
.s0 { color: var(--s0) } .s1 { color: var(--s1) }
svg .s0, svg .s1 { fill: currentColor; stroke: currentColor; stroke-width: 2 } svg polyline[class] { fill: none }
svg rect[class] { stroke: none }
"""


def _table(table: tables.TextTable) -> str:
    rows = [("th", table.heads), *(("td", row) for row in table.rows)]
    lines = ("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) for tag, cells in rows)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _section(title: str, body: str, *, wide: bool = False) -> str:
    attributes = ' class="wide"' if wide else ""
    return f"<section{attributes}><h2>{escape(title)}</h2>{body}</section>\n"


def _details(version: Version) -> str:
    """Return the sections on one version's pieces, and on what never mattered in its games."""
    idle = "".join(f"<li>{_QUOTED.sub(_CODE, escape(line))}</li>" for line in version.never_mattered)
    idle_list = f"<ul>{idle}</ul>" if idle else "<p>Nothing.</p>"
    pieces = _section(f"Pieces of {version.name}", _table(tables.pieces(version)), wide=True)
    return pieces + _section(f"What never mattered in {version.name}", idle_list, wide=True)


def _smoothed_branching(version: Version) -> list[float]:
    """Return the branching factor at each ply, averaged over one round, up to the 90th percentile of game length."""
    last_ply = sorted(version.lengths)[9 * len(version.lengths) // 10]
    branching = version.branching_by_ply[:last_ply]
    rounds = [branching[ply : ply + len(version.sides)] for ply in range(len(branching))]
    return [sum(values) / len(values) for values in rounds]


def _plots(versions: list[Version]) -> dict[str, str]:
    scores = [{side.name: side.score for side in version.sides} for version in versions]
    endings = [{name.replace("_", " "): count for name, count in version.endings.items()} for version in versions]
    values = [{p.name: p.from_results for p in version.pieces if p.from_results} for version in versions]
    found = {
        "Score": plots.intervals(scores, "share of the points", 1 / max(2, len(scores[0]))),
        "How games end": plots.bars(endings, "games"),
        "Game length": plots.histogram([version.lengths for version in versions], "games by their length in plies"),
        "Branching": plots.curves(list(map(_smoothed_branching, versions)), "legal moves by ply"),
    }
    if any(values):
        found["Piece values by the results"] = plots.intervals(values, "in units of the weakest piece by the rules")
    return found


def page(findings: Findings) -> str:
    versions = findings.versions
    title = escape("Playtest of " + " and ".join(version.name for version in versions))
    verdicts = "".join(
        f'<p><b class="s{index}">● {escape(version.name)}</b> {escape(tables.verdict(version))}</p>'
        for index, version in enumerate(versions)
    )
    sections = [
        _section("Summary", _table(tables.overview(findings)), wide=True),
        *(_section(name, plot) for name, plot in _plots(versions).items()),
        *map(_details, versions),
    ]
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{STYLE}</style>\n"
        f'<h1>{title}</h1><p class="soft">{escape(tables.caption(findings))}</p>{verdicts}\n'
        f"<main>{''.join(sections)}</main></html>\n"
    )
