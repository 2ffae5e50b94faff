"""The random files are worth playing: they load, they use every primitive, and what they say shows in play."""

from collections import Counter
from itertools import chain

import pytest
import random_variants as tables
from random_play import board_or_none, games, load_plain, replay, run_batch, sample
from random_variants import ACTIONS, PAWN_MOVES, SHAPES, cases, either, mapping, scanning, triggered
from support import ucis

from varengine import primitives

slow = pytest.mark.slow
MOST_BATCHES = 30
TWO = ["two players"]
# These differ from the default only for a move that costs a side its royal, which is too rare to wait for.
NEED_A_LOST_ROYAL = {"not in_check", "not royal_lost and (not in_check or not them.royals)"}


def listed(value):
    return value if isinstance(value, list) else [value]


def words_of(file):
    """The keys of a file's moves, and the words of their captures."""
    moves = [move for piece in file["pieces"].values() for move in piece["moves"]]
    moves += [rule["give"] for rule in file.get("rules", {}).values() if "give" in rule]
    for move in moves:
        yield from (("travel", key) for key in move)
        for capture in listed(move.get("capture", [])):
            names = [capture] if isinstance(capture, str) else [capture["by"]] if "by" in capture else capture
            yield from (("capture", name) for name in names)


def test_every_travel_and_capture_is_drawn():
    missing = {("travel", word) for word in primitives.TRAVELS} | {("capture", word) for word in primitives.CAPTURES}
    for batch in range(5 * MOST_BATCHES):
        missing -= {word for case in sample(cases(most_positions=0), batch) for word in words_of(case.file)}
        if not missing:
            break
    assert not missing, "add them to the tables of random_variants.py"


@slow
def test_most_files_load_and_their_games_have_checks():
    counts = Counter()

    def play(case):
        counts["drawn"] += 1
        plain = load_plain(case.file)
        for game in games(plain, case):
            for board in replay(plain, *game):
                counts.update(positions=1, checks=board.is_check())
        counts["played"] += 1

    for batch in range(10):
        run_batch(play, cases(), batch)
    print(counts)
    assert counts["played"] > 0.85 * counts["drawn"]
    assert counts["positions"] > 25 * counts["played"]
    assert counts["checks"] > 0.08 * counts["positions"]


def assert_occurs(strategy, events_of, *wanted):
    """Draw cases until each of some events has been seen."""
    missing = set(wanted)

    def look(case):
        if missing:
            missing.difference_update(events_of(case))

    for batch in range(MOST_BATCHES):
        run_batch(look, strategy, batch)
        if not missing:
            return
    pytest.fail(f"never seen: {sorted(missing)}")


def events_in_play(case):
    plain = load_plain(case.file)
    for game in games(plain, case):
        for board in replay(plain, *game):
            if board.is_check():
                yield from (f"check on {case.shape.name}", f"{board.turn} in check")
            if "out=" in board.fen():
                yield "elimination"
            if "green" in plain.players and board.outcome() and len(board.outcome().winners) == 2:
                yield "a team wins"
            yield from (name for name in tables.STATES if f"{name}=" in board.fen())
            for move in board.legal_moves:
                text = board.san(move)
                yield from (name for name, sign in (("castling", "O-O"), ("drop", "@"), ("mate", "#")) if sign in text)
                if move.origin and board.piece_at(move.origin).startswith("="):
                    yield "a neutral piece moves"
                if case.file["pieces"].get(move.piece, {}).get("moves") == PAWN_MOVES and move.origin:
                    yield from ["en passant"] * any(cell != move.target for cell in move.victims)


@slow
def test_the_usual_files_show_each_feature_in_play():
    assert_occurs(
        cases(),
        events_in_play,
        *{f"check on {shape.name}" for shape in SHAPES},
        *("green in check", "elimination", "a team wins", "a neutral piece moves"),
        *("castling", "drop", "en passant", "mate"),
        *("alarm", "tally", "worn", "trail", "scorched", "last_kind", "taker", "wind"),
    )


def differences(case):
    """How play differs from that of the file without its rule `tested`, along the same games."""
    # This never acts, but lets the game read a FEN with holes.
    rules = case.file["rules"] | {"tested": {"after": {"if": "move_number == 0", "do": "block(vacated)"}}}
    without, ruled = load_plain(case.file | {"rules": rules}), load_plain(case.file)
    for fen, moves in games(ruled, case):
        if (twin := board_or_none(without, ruled.board(fen).fen())) is None:
            continue
        for board in replay(ruled, fen, moves):
            if board.move_stack:
                twin.push(board.move_stack[-1].uci())
            ours, theirs = set(ucis(board)), set(ucis(twin))
            if board.fen() != twin.fen():
                yield from ("changes play", "changes the position")
                yield from ["gives check"] * (board.is_check() > twin.is_check())
                yield from ["lifts check"] * (board.is_check() < twin.is_check())
                break
            yield from ["leaves the position"] * bool(board.move_stack)
            yield from ["changes play"] * (board.is_check() != twin.is_check())
            yield from ("changes play", "allows a move") * bool(ours - theirs)
            yield from ("changes play", "forbids a move") * bool(theirs - ours)
            if not set(moves[len(board.move_stack) :][:1]) <= theirs:
                break


def with_rule(**keys):
    return cases(players=TWO, rules=mapping(tested=mapping(**keys)))


@slow
@pytest.mark.parametrize(
    ("key", "value", "wanted"),
    [
        *(("safe", text, "allows a move") for text in tables.WEAKER_SAFE if text not in NEED_A_LOST_ROYAL),
        *(("safe", text, "forbids a move") for text in tables.STRONGER_SAFE),
        *(("check", text, "changes play") for text in tables.CHECK),
        *(("finally", effect, "changes the position") for effect in tables.FINALLY),
        *(("next", text, "changes the position") for text in tables.NEXT),
        *(("turn", turn, "changes the position") for turn in tables.TURNS),
        ("control", "enemy", "allows a move"),
        *(("together", joint, "allows a move") for joint in tables.TOGETHER),
    ],
    ids=str,
)
def test_a_rule_changes_play(key, value, wanted):
    assert_occurs(with_rule(**{key: value}), differences, wanted)


@slow
@pytest.mark.parametrize("binding", [{"pieces": "alpha"}, {"sides": "black"}], ids=str)
def test_a_bound_rule_changes_play(binding):
    assert_occurs(with_rule(require=either(*tables.REQUIREMENTS), **binding), differences, "forbids a move")


@slow
@pytest.mark.parametrize(
    "settle",
    [
        *(pytest.param(scanning(scan, ACTIONS[0]), id=scan) for scan in chain(*tables.SCANS.values())),
        *(pytest.param(triggered(trigger), id=trigger) for trigger in chain(*tables.TRIGGERS.values())),
        *(pytest.param(scanning(either(*tables.TARGETS), action), id=str(action["do"])) for action in ACTIONS),
    ],
)
def test_a_settle_fires_only_sometimes(settle):
    assert_occurs(with_rule(settle=settle), differences, "changes the position", "leaves the position")


@slow
def test_settling_bears_on_check():
    """A `settle` allows a move by lifting a check on the mover, and forbids one by giving or uncovering a check."""
    wanted = "gives check", "lifts check", "allows a move", "forbids a move"
    assert_occurs(with_rule(settle=tables.SETTLES), differences, *wanted)
