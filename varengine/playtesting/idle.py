"""The pieces, moves, rules and endings that made no difference to any game."""

from collections.abc import Iterator, Mapping

from varengine.authoring.ablation import without_rule
from varengine.diagnostics import Error
from varengine.game.access import game_of, position_of, turn_of, world_of
from varengine.game.board import Board, Variant
from varengine.playtesting.games import Settings, replay
from varengine.playtesting.tally import Tally


def _alike(board: Board, twin: Board) -> bool:
    if (turn_of(board).moves.keys(), board.is_check()) != (turn_of(twin).moves.keys(), twin.is_check()):
        return False
    return position_of(board) == position_of(twin) or board.fen() == twin.fen()


def _matters(variant: Variant, name: str, settings: Settings, games: Mapping[int, list[str]]) -> bool:
    """Whether the game without this rule ever has other legal moves, or leads to another position."""
    try:
        without = without_rule(variant, name)
        return not all(
            all(map(_alike, replay(variant, settings, number, moves), replay(without, settings, number, moves)))
            for number, moves in games.items()
        )
    except Error:
        return True


def _pieces(tally: Tally) -> Iterator[str]:
    for number, kind in enumerate(tally.world.kinds[1:], 1):
        if number not in tally.appeared:
            yield f"the {kind.words} never stood on the board"
        elif not tally.moves[number]:
            yield f"the {kind.words} never moved"
        elif tally.losses and not (kind.royal or tally.captures[number] or tally.losses[number]):
            yield f"the {kind.words} never captured, and was never taken"


def _moves(variant: Variant, tally: Tally) -> Iterator[str]:
    move_types, kinds = game_of(variant).move_types, world_of(variant).kinds
    played = {move_types[number].span for number in tally.move_types}
    unplayed = {
        move_type.span: move_type for move_type in move_types[::-1] if not move_type.kind or tally.moves[move_type.kind]
    }
    for span, move_type in reversed(unplayed.items()):
        if span and span not in played:
            text = move_type.name or " ".join(span.text.split())
            owner = f"the {kinds[move_type.kind].words}'s" if move_type.kind else "the"
            yield f"{owner} move `{text[:60]}{'...' * (len(text) > 60)}` was never played"


def idle_parts(variant: Variant, settings: Settings, games: Mapping[int, list[str]], tally: Tally) -> list[str]:
    reached = {outcome.termination for outcome in tally.outcomes if outcome}
    rules = [name for name in game_of(variant).rule_names if not _matters(variant, name, settings, games)]
    endings = [ending.name for ending in game_of(variant).endings if ending.span and ending.name not in reached]
    return [
        *_pieces(tally),
        *_moves(variant, tally),
        *(f"the rule `{name}` never changed a move or a position" for name in rules),
        *(f"no game ended by `{name}`" for name in endings),
    ]
