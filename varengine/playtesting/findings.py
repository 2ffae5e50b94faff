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
from varengine.playtesting.games import Settings, playtest_computer
from varengine.playtesting.idle import idle_parts
from varengine.playtesting.tally import UNFINISHED, Tally
from varengine.search.piece_values import UNIT

MIN_GAMES = 10  # a kind gets a value only with this many won games, and this many in which its balance changed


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


def _values_from_results(tally: Tally, values_from_rules: Sequence[int]) -> dict[int, Estimate]:
    """Piece values, scaled so that a whole army is worth what the rules suggest. A harmful piece's is negative."""
    world = tally.world
    kinds = [kind for kind in world.kind_numbers if not world.kinds[kind].royal]
    won_games = sum(1 for outcome in tally.outcomes if outcome and outcome.winners)
    if len(tally.teams) < 2 or won_games < MIN_GAMES:
        return {}
    games = tally.imbalances(kinds)

    def games_with_a_change(index: int) -> int:
        return sum(1 for rows in games if len({features[index] for features, _ in rows}) > 1)

    kinds = [kind for index, kind in enumerate(kinds) if games_with_a_change(index) >= MIN_GAMES]
    if not kinds:
        return {}
    weights, margins = logistic(tally.imbalances(kinds))
    army = Counter(piece & KIND for piece in world.start if piece & KIND in kinds) or Counter(kinds)
    total = abs(sum(army[kind] * weight for kind, weight in zip(kinds, weights, strict=False)))
    if not total:
        return {}
    scale = sum(count * abs(values_from_rules[kind]) for kind, count in army.items()) / UNIT / total
    return {
        kind: Estimate.of(scale * weight, scale * (weight - margin), scale * (weight + margin))
        for kind, weight, margin in zip(kinds, weights, margins, strict=False)
    }


def _pieces(variant: Variant, tally: Tally) -> list[PieceFindings]:
    tables = playtest_computer(variant).estimate.tables
    values = _values_from_results(tally, tables.piece_values)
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


def summarize(name: str, variant: Variant, settings: Settings, games: Mapping[int, list[str]], tally: Tally) -> Version:
    scores = {team: tally.scores(team) for team in tally.teams}
    teams = [Team(" and ".join(tally.teams[team]), scores[team].count(1), share(scores[team])) for team in scores]
    lengths = [len(counts) for counts in tally.branching]
    distinct = {(position_of(settings.start(variant, number)), *moves) for number, moves in games.items()}
    endings = Counter(outcome.termination if outcome else UNFINISHED for outcome in tally.outcomes)
    return Version(
        name=name,
        method=playtest_computer(variant).method,
        distinct_games=len(distinct),
        sides=teams,
        draws=share([bool(outcome and not outcome.winners) for outcome in tally.outcomes]),
        unfinished=tally.outcomes.count(None),
        length=mean(lengths),
        median_length=median(lengths),
        branching=mean([fmean(counts or [0]) for counts in tally.branching]),
        endings=dict(endings.most_common()),
        pieces=_pieces(variant, tally),
        never_mattered=idle_parts(variant, settings, games, tally),
        lengths=lengths,
        branching_by_ply=[round(fmean(filter(None, counts)), 2) for counts in zip_longest(*tally.branching)],
    )


def measures(version: Version) -> dict[str, Estimate]:
    scores = {f"score of {side.name}": side.score for side in version.sides}
    return scores | {"draws": version.draws, "length": version.length, "branching": version.branching}


def changes(versions: list[Version]) -> dict[str, Estimate]:
    if len(versions) < 2:
        return {}
    before, after = measures(versions[0]), measures(versions[-1])
    return {name: after[name].change_from(before[name]) for name in after if name in before}
