"""What a playtest found. These classes, field for field, are its JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean, median

from varengine.core.layout import KIND
from varengine.game.access import position_of
from varengine.game.board import Variant
from varengine.playtesting.estimates import Estimate, logistic, mean, share
from varengine.playtesting.games import Settings, player_of
from varengine.playtesting.idle import idle_parts
from varengine.playtesting.tally import UNFINISHED, Tally
from varengine.search.piece_values import UNIT

LEAST_EVIDENCE = 10  # the games in which a kind's balance must shift, and the games that must be won


@dataclass(frozen=True)
class Team:
    name: str
    wins: int
    score: Estimate


@dataclass(frozen=True)
class PieceFindings:
    name: str
    from_rules: float | None
    from_results: Estimate | None
    moves: int
    captures: int
    losses: int


@dataclass(frozen=True)
class Version:
    name: str
    method: str
    distinct_games: int
    sides: list[Team]
    draws: Estimate
    unfinished: int
    length: Estimate
    median_length: float
    branching: Estimate
    endings: dict[str, int]
    pieces: list[PieceFindings]
    never_mattered: list[str]
    lengths: list[int]
    branching_by_ply: list[float]


@dataclass(frozen=True)
class Findings:
    games: int
    settings: Settings
    versions: list[Version]
    changes: dict[str, Estimate]  # from the first version to the second


def _values(tally: Tally, worth: Sequence[int]) -> dict[int, Estimate]:
    """Scaled so that a whole army is worth what the rules suggest. A burden has a value below 0."""
    world = tally.world
    kinds = [kind for kind in world.kind_numbers if not world.kinds[kind].royal]
    if len(tally.teams) < 2 or sum(bool(end and end.winners) for end in tally.outcomes) < LEAST_EVIDENCE:
        return {}
    games = tally.imbalances(kinds)
    shifts = [sum(len({features[at] for features, _ in rows}) > 1 for rows in games) for at in range(len(kinds))]
    if not (kinds := [kind for kind, count in zip(kinds, shifts, strict=True) if count >= LEAST_EVIDENCE]):
        return {}
    weights, margins = logistic(tally.imbalances(kinds))
    army = Counter(piece & KIND for piece in world.start if piece & KIND in kinds) or Counter(kinds)
    total = abs(sum(army[kind] * weight for kind, weight in zip(kinds, weights, strict=False)))
    if not total:
        return {}
    scale = sum(count * abs(worth[kind]) for kind, count in army.items()) / UNIT / total
    return {
        kind: Estimate.of(scale * weight, scale * (weight - margin), scale * (weight + margin))
        for kind, weight, margin in zip(kinds, weights, margins, strict=False)
    }


def _pieces(variant: Variant, tally: Tally) -> list[PieceFindings]:
    tables = player_of(variant).estimate.tables
    values = _values(tally, tables.piece_values)
    return [
        PieceFindings(
            kind.words,
            None if kind.royal else tables.material_sign * tables.piece_values[number] / UNIT,
            values.get(number),
            tally.moves[number],
            tally.captures[number],
            tally.losses[number],
        )
        for number, kind in enumerate(tally.world.kinds[1:], 1)
    ]


def sum_up(name: str, variant: Variant, settings: Settings, games: Mapping[int, list[str]], tally: Tally) -> Version:
    scores, lengths = {team: tally.scores(team) for team in tally.teams}, list(map(len, tally.branching))
    return Version(
        name,
        player_of(variant).method,
        len({(position_of(settings.start(variant, number)), *moves) for number, moves in games.items()}),
        [Team(" and ".join(names), scores[team].count(1), share(scores[team])) for team, names in tally.teams.items()],
        share([bool(outcome and not outcome.winners) for outcome in tally.outcomes]),
        tally.outcomes.count(None),
        mean(lengths),
        median(lengths),
        mean([fmean(counts or [0]) for counts in tally.branching]),
        dict(Counter(outcome.termination if outcome else UNFINISHED for outcome in tally.outcomes).most_common()),
        _pieces(variant, tally),
        idle_parts(variant, settings, games, tally),
        lengths,
        [round(fmean(filter(None, counts)), 2) for counts in zip_longest(*tally.branching)],
    )


def measures(version: Version) -> dict[str, Estimate]:
    scores = {f"score of {side.name}": side.score for side in version.sides}
    return scores | {"draws": version.draws, "length": version.length, "branching": version.branching}


def changes(versions: list[Version]) -> dict[str, Estimate]:
    before, after = measures(versions[0]), measures(versions[-1])
    return {name: after[name].change_from(before[name]) for name in after if name in before and len(versions) > 1}
