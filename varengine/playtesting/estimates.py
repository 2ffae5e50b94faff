"""Figures with 95% confidence intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

Z = 1.96
RIDGE = 0.05
ROUNDS = 12

Vector = list[float]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @staticmethod
    def of(value: float, low: float, high: float) -> "Estimate":
        return Estimate(round(value, 4), round(low, 4), round(high, 4))

    def change_from(self, before: "Estimate") -> "Estimate":
        """Newcombe's interval for a difference, from those of its two terms."""
        change = self.value - before.value
        below = math.hypot(self.value - self.low, before.high - before.value)
        above = math.hypot(self.high - self.value, before.value - before.low)
        return Estimate.of(change, change - below, change + above)


def mean(values: Sequence[float]) -> Estimate:
    value, margin = fmean(values), Z * math.sqrt(pvariance(values) / max(1, len(values) - 1))
    return Estimate.of(value, value - margin, value + margin)


def share(values: Sequence[float]) -> Estimate:
    """The mean of scores from 0 to 1. As Agresti and Coull do, the interval adds two of each extreme."""
    value, padded = fmean(values), [*values, 0, 0, 1, 1]
    middle, margin = fmean(padded), Z * math.sqrt(pvariance(padded) / len(padded))
    return Estimate.of(value, max(0, min(value, middle - margin)), min(1, max(value, middle + margin)))


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def _inverse(matrix: list[Vector]) -> list[Vector]:
    """Of a positive definite matrix, which needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


def logistic(games: Sequence[Sequence[tuple[Vector, float]]]) -> tuple[Vector, Vector]:
    """The weights by which features predict a score, and their margins.

    Each game gives rows of features and a score. It counts once in all, since its rows are not independent.
    """
    size = len(games[0][0][0])
    weights = [0.0] * size
    for _ in range(ROUNDS):
        curvature = [[RIDGE * (i == j) for j in range(size)] for i in range(size)]
        slopes = []
        for rows in games:
            slopes.append(slope := [0.0] * size)
            for features, score in rows:
                expected = (1 + math.tanh(_dot(weights, features) / 2)) / 2
                present = [(i, x) for i, x in enumerate(features) if x]
                for i, x in present:
                    slope[i] += (score - expected) * x / len(rows)
                    for j, y in present:
                        curvature[i][j] += expected * (1 - expected) * x * y / len(rows)
        inverse = _inverse(curvature)
        total = [sum(column) - RIDGE * w for column, w in zip(zip(*slopes, strict=True), weights, strict=True)]
        steps = [_dot(row, total) for row in inverse]
        damping = max(1.0, *map(abs, steps))
        weights = [weight + step / damping for weight, step in zip(weights, steps, strict=True)]
    return weights, [Z * math.sqrt(sum(_dot(row, slope) ** 2 for slope in slopes)) for row in inverse]
