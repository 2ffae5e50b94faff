"""Figures with 95% confidence intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

Z = 1.96  # standard errors on each side of a 95% interval
RIDGE = 0.05  # the L2 penalty of the regression
NEWTON_ITERATIONS = 12

Vector = list[float]


@dataclass(frozen=True)
class Estimate:
    """A value and the ends of its 95% confidence interval."""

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
    """Invert a matrix by Gauss-Jordan elimination. It must be positive definite, so that no pivoting is needed."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


def logistic(games: Sequence[Sequence[tuple[Vector, float]]]) -> tuple[Vector, Vector]:
    """Fit a ridge logistic regression by Newton's method. Return the weights and their 95% margins.

    Each game is a list of (features, score) rows. The rows of one game are not independent, so together they have the
    weight of one row, and the margins come from standard errors that are clustered by game.
    """
    size = len(games[0][0][0])
    weights = [0.0] * size
    for _ in range(NEWTON_ITERATIONS):
        hessian = [[RIDGE if i == j else 0.0 for j in range(size)] for i in range(size)]
        gradients = []  # one for each game
        for rows in games:
            gradient = [0.0] * size
            for features, score in rows:
                expected = (1 + math.tanh(_dot(weights, features) / 2)) / 2  # the sigmoid, safe from overflow
                nonzero = [(i, x) for i, x in enumerate(features) if x]
                for i, x in nonzero:
                    gradient[i] += (score - expected) * x / len(rows)
                    for j, y in nonzero:
                        hessian[i][j] += expected * (1 - expected) * x * y / len(rows)
            gradients.append(gradient)
        inverse = _inverse(hessian)
        total = [sum(gradient[i] for gradient in gradients) - RIDGE * weights[i] for i in range(size)]
        steps = [_dot(row, total) for row in inverse]
        damping = max(1.0, *map(abs, steps))  # no weight changes by more than 1 at a time
        weights = [weight + step / damping for weight, step in zip(weights, steps, strict=True)]
    return weights, [Z * math.sqrt(sum(_dot(row, gradient) ** 2 for gradient in gradients)) for row in inverse]
