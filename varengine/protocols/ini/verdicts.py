"""Writes the endings for a player with no move, and those by the clock, by repetition and by counting."""

from varengine.definition.endings import VERDICTS
from varengine.protocols.ini.census import choices
from varengine.protocols.ini.phrases import by_side, every, some
from varengine.protocols.ini.plan import BOTH, Plan
from varengine.protocols.ini.royalty import Royalty
from varengine.protocols.ini.tables import table

MAX_REPETITIONS = 99
_REVERSED = {"win": "loss", "loss": "win", "draw": "draw"}
_AHEAD = {
    "unweighted": "count(us.pieces) > count(them.pieces)",
    "whitedrawodds": "us == white",
    "blackdrawodds": "us == black",
}
# Black has a point and a half to make up for moving second.
_WEIGHED = "sum(p.weight for p in us.pieces) - sum(p.weight for p in them.pieces) > (1 if us == white else -2)"


def weighs(plan: Plan) -> bool:
    return plan.settings.tie_break not in ("none", *_AHEAD)


def add_ending(plan: Plan, name: str, verdict: str, condition: str) -> None:
    if condition != "false":
        plan.end[name] = {VERDICTS[verdict]: condition}


def add_tie(plan: Plan, name: str, condition: str) -> None:
    """A draw, unless `materialCounting` decides it. The condition must hold for both players or for neither."""
    manner = plan.settings.tie_break
    if manner != "none":
        plan.define["leads"] = _AHEAD.get(manner, _WEIGHED)
        add_ending(plan, name + "_decided" * (manner == "unweighted"), "win", every(condition, "leads"))
    if manner in ("none", "unweighted"):
        add_ending(plan, name, "draw", condition)


def write_verdicts(plan: Plan, royalty: Royalty) -> None:
    settings = plan.settings
    if settings.no_drop_mate and royalty.monarchs and settings.drops and (kinds := plan.with_trait("no drop mate")):
        alone = f"all({plan.is_a('p', kinds)} for p in us.pieces for k in them.royals if observes(p, k))"
        plan.state["checked_by_drop"] = {"type": "flag", "repeats": False}
        plan.rules["mate by a drop"] = {
            "about": "Mating by such a drop is a move that loses.",
            "finally": {"set": {"checked_by_drop": every("drops", plan.is_a("mover", kinds), "them.in_check", alone)}},
        }
        add_ending(plan, "mate_by_a_drop", "win", "stuck and checked_by_drop")
    if royalty.royals:
        plan.end["checkmate"] = settings.checkmate
    if royalty.mated:
        add_ending(plan, "guard_mated", settings.checkmate, every("stuck", royalty.mated))
    _stalemate(plan)
    if settings.quiet_moves and settings.tie_break == "none":
        plan.end["no_progress"] = {"moves": settings.quiet_moves, "is": "draw"}
    elif settings.quiet_moves:
        add_tie(plan, "move_limit", f"clock >= {2 * settings.quiet_moves}")
    if settings.repetitions:
        _repetition(plan, royalty)
    if settings.counting != "none":
        _counting(plan)


def _stalemate(plan: Plan) -> None:
    settings, verdict = plan.settings, plan.settings.stalemate
    if settings.stalemate_counts and verdict != "draw":
        add_ending(plan, "stuck_with_fewer", verdict, "stuck and count(us.pieces) < count(them.pieces)")
        add_ending(plan, "stuck_with_more", _REVERSED[verdict], "stuck and count(us.pieces) > count(them.pieces)")
        verdict = "draw"
    if (
        verdict == "draw"
        and settings.tie_break != "none"
        and not (settings.tie_break == "unweighted" and "stuck_with_more" in plan.end)
    ):
        plan.define["leads"] = _AHEAD.get(settings.tie_break, _WEIGHED)
        add_ending(plan, "stuck_and_leading", "win", "stuck and leads")
        if settings.tie_break == "unweighted":
            add_ending(plan, "stuck_and_trailing", "loss", "stuck and seen_by(them, leads)")
        else:
            verdict = "loss"
    plan.end["stalemate"] = verdict


def _repetition(plan: Plan, royalty: Royalty) -> None:
    """Fairy-Stockfish gives the value for the player to move, and our endings for the one who has moved."""
    settings, times = plan.settings, max(2, plan.settings.repetitions)
    if times > MAX_REPETITIONS:
        plan.refuse("repetitions", f"it may be at most {MAX_REPETITIONS}", "write 0 for no such rule")
    if settings.no_perpetual and royalty.monarchs:
        plan.end["perpetual_check"] = {"times": times, "is": "loss"}
    verdict, repeated = settings.repetition_value, f"repetitions >= {times}"
    if verdict != "draw" and settings.repetition_for_white:
        add_ending(plan, "repeated", verdict, every(repeated, by_side("true", "false")))
    elif verdict != "draw" or settings.tie_break == "none":
        plan.end["repetition"] = {"times": times, "is": _REVERSED[verdict]}
    else:
        add_tie(plan, "repeated", repeated)


def _counting(plan: Plan) -> None:
    """Once the pawns are gone, the stronger side has so many moves to win. `allowance` is for the side `us`."""
    if not (row := table("pieces")["counting"].get(plan.settings.counting)):
        plan.refuse("counting", "this way of counting is not translated", "write `countingRule = none` to go without")
        return
    plan.clash("counting", "blast", "petrified")
    rows = [(plan.army([type], "them"), least, moves) for type, least, moves in row["rows"] if plan.kinds(type)]
    infantry = plan.with_trait("infantry")
    honour = "".join(f"{moves} if count({army}) >= {least} else " for army, least, moves in rows) + row["others"]
    alone, boards = "count(us.pieces) == 1", row["board"] != "0"
    waiting = some(f"pieces & {plan.names(infantry)}" * bool(infantry), "count(them.pieces) == 1" * boards)
    plan.define["honour"] = honour
    plan.define["allowance"] = f"0 if {waiting} else {row['board']} if count(us.pieces) > 1 else honour"
    plan.define["their_allowance"] = "seen_by(them, allowance)"
    plan.state["limit"] = {"type": "number", "repeats": False}
    plan.state["counted"] = {"type": "number", "repeats": False}
    promotes = any(choices(plan, kind, side) for kind in plan.owners for side in BOTH)
    changed = some(
        "captures",
        every(
            "to.kind != mover.kind",
            plan.is_a("to", [k for k in plan.owners if not k.base]) if plan.settings.upgrades else "",
        )
        * promotes,
    )
    steps: list[object] = [{"if": "limit > 0", "set": {"counted": "counted + 1"}}]
    if boards and infantry:
        last = every(f"victims & {plan.names(infantry)}", alone, "allowance > 0")
        steps.append({"if": last, "set": {"limit": "2 * allowance", "counted": "2 * count(pieces) - 1"}})
    again = every(some("limit == 0", every(changed, "count(them.pieces) == 1")), "their_allowance > 0")
    first = "0 if count(them.pieces) > 1 else 2 * count(pieces)" if boards else 0
    steps.append({"if": again, "set": {"limit": "2 * their_allowance", "counted": first}})
    plan.rules["counting"] = {
        "about": "When the pawns are gone, the moves are counted up to a limit.",
        "finally": steps,
    }
    plan.end["counted_out"] = {"draw": "limit > 0 and counted > limit", "stops": False}
