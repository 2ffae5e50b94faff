"""Short seeded games, which show that a file can be played."""

import random
import time
from dataclasses import replace

from varengine.diagnostics import LimitError, Report
from varengine.explain.definitions import definition_of
from varengine.game.board import Board, Variant

TRIAL_GAMES = 4
TRIAL_PLIES = 80
TRIAL_SECONDS = 1.0
CAPTURE_BIAS = 0.3  # the probability of choosing among the captures alone


def play_trials(variant: Variant, report: Report) -> bool:
    """Whether random play stays within the limits. An exceeded limit is reported. A slow game gets fewer moves."""
    deadline = time.monotonic() + TRIAL_SECONDS
    for seed in range(TRIAL_GAMES):
        played: list[str] = []
        try:
            _play(variant.board(seed=seed), random.Random(seed), played, deadline)
        except LimitError as error:
            hint = f"after the moves {' '.join(played)}" if played else "at the start"
            found = error.diagnostic
            report.add(replace(found, span=found.span or definition_of(variant).game.span, hint=hint))
            return False
    return True


def _play(board: Board, rng: random.Random, played: list[str], deadline: float) -> None:
    while len(played) < TRIAL_PLIES and not board.is_game_over() and time.monotonic() < deadline:
        moves = sorted(board.legal_moves, key=str)
        captures = [move for move in moves if move.victims]
        move = rng.choice(captures if captures and rng.random() < CAPTURE_BIAS else moves)
        played.append(move.uci())
        board.push(move)
