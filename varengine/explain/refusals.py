"""Why a rule dropped a move that a piece could otherwise make."""

import re

from varengine.core.descriptions import Reason
from varengine.core.layout import KIND
from varengine.definition.model import RuleSpec
from varengine.explain.causes import Cause, Scene
from varengine.explain.phrases import listing, sentence
from varengine.explain.tracer import Refusal, changed
from varengine.game.access import fields_of, game_of
from varengine.game.board import Board
from varengine.game.move import Move

MAX_LISTED = 6


def refusal_cause(scene: Scene, board: Board, refusal: Refusal) -> Cause:
    reason, move = refusal.reason, refusal.move
    if reason is None and (chooser := refusal.chooser) and chooser.span:
        text = f"the move needs a choice, by {scene.rule(chooser.name, chooser.span)}, and there is none to make"
        return Cause("no-choice", f"{sentence(text)} {_about(scene, chooser)}".strip(), chooser.span)
    if reason is None:
        span = game_of(scene.variant).move_types[fields_of(move).move_type].span if move else None
        return Cause("no-choice", "The move needs a choice, such as a promotion, and there is none to make.", span)
    if move and reason.key == "safe" and reason.span is None:
        return _exposure(scene, move) or Cause("check", "This would leave a royal piece open to capture.")
    if move and fields_of(move).castles and reason.key == "castle":
        return _through_check(scene, move, refusal.attacked, reason)
    written = " ".join(re.sub(r"^[>|][-+]?\n", "", reason.span.text).split()) if reason.span else ""
    rule = scene.rule(reason.name, reason.span)
    if reason.key in ("prefer", "most"):
        better = sorted(map(board.san, board.legal_moves))
        wish = "prefers moves with" if reason.key == "prefer" else "allows only the moves with the most"
        moves = listing(better[:MAX_LISTED] + ["others"] * (len(better) > MAX_LISTED))
        code, text = "outranked", f"{rule} {wish} `{written}`, and so leaves {moves}"
    elif reason.key == "check":
        code, text = "check", f"this would leave {scene.side(scene.us)} in check, which by {rule} means `{written}`"
    else:
        code, text = reason.key, f"it fails the `{reason.key}` of {rule}: `{written}`"
    exposure = _exposure(scene, move) if move and reason.key == "safe" else None
    parts = [sentence(text), _about(scene, reason), exposure.text if exposure else ""]
    return Cause(code, " ".join(filter(None, parts)), reason.span)


def _about(scene: Scene, reason: Reason) -> str:
    """What the author says of the rule, or else of its stacked file."""
    definition = scene.context.definition
    specs: list[RuleSpec] = [spec for name, spec in definition.rules.items() if name.text == reason.name]
    files = [file for file in definition.stacked.values() if any(name.text == reason.name for name in file.rules)]
    about = next(filter(None, [*(spec.about for spec in specs), *(file.about for file in files)]), None)
    return f'The rule says: "{" ".join(about.text.split())}"' if about else ""


def _exposure(scene: Scene, move: Move) -> Cause | None:
    after, pieces = scene.tracer.after(scene.position, move), list(scene.context.definition.pieces.values())
    royals, before = scene.royals(after), scene.royals(scene.position)
    for cell in royals if scene.world.has_check else ():
        if attackers := scene.tracer.attackers(after, cell, scene.us):
            text = f"this would leave {scene.piece(cell, after)} open to {scene.pieces(attackers, after)}"
            text += _borrowing(scene, after, attackers[0], cell)
            return Cause("check", sentence(text), pieces[(after[cell] & KIND) - 1].where("royal"))
    if len(royals) >= len(before):
        return None
    lost = next(cell for cell in before if cell not in royals)
    text = f"this would cost {scene.side(scene.us)} {scene.piece(lost)}, which is royal"
    return Cause("royal-lost", sentence(text), pieces[(scene.position[lost] & KIND) - 1].where("royal"))


def _borrowing(scene: Scene, position: list[int], attacker: int, target: int) -> str:
    """The rules that lend an attacker its threat, if it is not its own."""
    rules = [rule for rule in scene.context.rules if position[attacker] & KIND in rule.kinds]
    lenders = [scene.rule(rule.name, spec.span) for rule in rules for spec in rule.powers.imitate if not spec.what]
    borrows = lenders and not scene.tracer.takes_by_own_move(position, attacker, target)
    return f", with a move lent by {listing(dict.fromkeys(lenders), 'or')}" if borrows else ""


def _through_check(scene: Scene, move: Move, attacked: int, reason: Reason) -> Cause:
    fields, text = fields_of(move), "castling may not start from or cross an attacked cell"
    position = changed(scene.position, {fields.origin: 0} | {attacked: fields.mover})
    if attacked and (attackers := scene.tracer.attackers(position, attacked, scene.us)):
        how = (
            "out of check from" if attacked == fields.origin else f"across {scene.name(attacked)}, which is attacked by"
        )
        text = f"{scene.piece(fields.origin)} may not castle {how} {scene.pieces(attackers)}"
    return Cause("through-check", sentence(text), reason.span)
