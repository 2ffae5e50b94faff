"""Loads the cases of random_variants.py, and plays games from their positions."""

import sys
from contextlib import contextmanager

from hypothesis import HealthCheck, Phase, assume, given, reject, seed, settings
from random_variants import as_yaml
from support import build, random_game

import varengine

SETTINGS = settings(
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
PLIES = 10
# After ten cases Hypothesis mostly varies earlier ones, so short runs give more different files than a long one.
BATCH = 10


def run_batch(test, strategy, start, size=BATCH):
    """Run a test on the cases that a seed gives. A failure is shrunk, and its file is shown."""

    @seed(start)
    @settings(SETTINGS, max_examples=size)
    @given(strategy)
    def run(case):
        limit = sys.getrecursionlimit()
        try:
            with showing("the file", as_yaml(case.file)):
                test(case)
        finally:
            sys.setrecursionlimit(limit)  # the interpreter raises it, and Hypothesis would warn

    run()


def sample(strategy, start):
    """A batch of cases. The first is the plainest there is."""
    drawn = []
    run_batch(drawn.append, strategy, start)
    return drawn


def is_wrong_side_in_check(error):
    return "is in check, but it is not" in str(error)


def load(file, **options):
    return build("random", text=as_yaml(file), **options)


def load_plain(file):
    """The compiled game with no shortcuts, to which the others are held. A set-up in check rejects the case."""
    try:
        return load(file, shortcuts=False)
    except varengine.VariantError as error:
        assume(not is_wrong_side_in_check(error))
        raise


@contextmanager
def within_limits():
    """Rejects a case that runs into a stated limit. It is for the game with no shortcuts: the others have no excuse."""
    try:
        yield
    except varengine.LimitError:
        reject()


@contextmanager
def showing(label, text):
    """Adds a text to the report of a failure."""
    try:
        yield
    except Exception as error:
        error.add_note(f"# {label}\n{text}")
        raise


def board_or_none(variant, fen):
    """None if the side that waits is in check."""
    try:
        return variant.board(fen)
    except varengine.FenError as error:
        if not is_wrong_side_in_check(error):
            raise
        return None


def start_of(variant, shape, position):
    """The FEN with as many of a position's pieces as the game accepts, or None if it refuses even the kings."""

    def accepted(pieces):
        fen = f"{shape.placement(pieces)}{position.hands} {position.turn[0]}"
        if position.castling:
            width, ranks = shape.levels[0][0], len(shape.levels[0])
            cells = (f"{'abcdefg'[cell % width]}{ranks - cell // width}" for cell in position.kings)
            fen += f" may_castle={','.join(cells)}"
        board = board_or_none(variant, fen)
        return None if board is None or (position.calm and board.is_check()) else fen

    pieces = position.kings if accepted(position.kings) else position.homes
    fen = accepted(pieces)
    for cell, piece in position.others.items():
        if cell not in pieces and (fuller := accepted(pieces | {cell: piece})):
            pieces, fen = pieces | {cell: piece}, fuller
    return fen


def games(plain, case, plies=PLIES):
    """A seeded game from each position of a case, as its first FEN and its moves."""
    for position in case.positions:
        with within_limits():
            if not (fen := start_of(plain, case.shape, position)):
                continue
            *_, board = random_game(plain.board(fen), position.seed, plies)
        yield fen, [move.uci() for move in board.move_stack]


def replay(variant, fen, moves):
    """Yield the board at each position of a game."""
    board = variant.board(fen)
    yield board
    for move in moves:
        board.push(move)
        yield board
