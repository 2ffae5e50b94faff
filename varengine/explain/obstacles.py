"""Why no move to a cell is generated at all. Each guess is tested by removing pieces and generating again."""

from collections.abc import Iterable, Iterator

from varengine.core.castling import CastlingPair
from varengine.core.descriptions import MoveType
from varengine.core.layout import KIND, WALL
from varengine.core.world import FACING
from varengine.explain.causes import Cause, Scene
from varengine.explain.phrases import describe_move, listing, sentence
from varengine.explain.tracer import changed
from varengine.game.access import fields_of
from varengine.game.move import MoveFields
from varengine.lowering.move_rules import MoveRule
from varengine.notation.words import write_value

MAX_LISTED = 6


def _move_rules(scene: Scene, kind: int) -> list[MoveRule]:
    return [
        move_rule
        for move_rule in scene.context.move_rules[kind]
        if move_rule.rule.sides is None or scene.us in move_rule.rule.sides
    ]


def _arrives(scene: Scene, move_rule: MoveRule, origin: int, target: int, without: Iterable[int]) -> bool:
    """Whether the move rule would reach the target, legally or not, if the cells in `without` were empty."""
    position = changed(scene.position, dict.fromkeys(without, 0))
    moves, refusals = scene.tracer.piece_moves(position, origin, scene.us)
    move_types = {move_type for (other, _), move_type in scene.context.move_types.items() if other is move_rule}
    moves = [move for move in moves if fields_of(move).move_type in move_types]
    return any(fields_of(move).aim == target for move in moves) or any(each.target == target for each in refusals)


def frozen(scene: Scene, origin: int) -> Cause | None:
    if not (freezer := scene.tracer.freezer(scene.position, origin)):
        return None
    kind = scene.position[freezer] & KIND
    rule = next(rule for rule in scene.context.rules if rule.powers.immobilize and kind in rule.kinds)
    text = f"{scene.piece(origin)} is frozen by {scene.piece(freezer)}"
    return Cause("frozen", sentence(text), rule.powers.where("immobilize"))


def imitating(scene: Scene, origin: int, target: int) -> Cause | None:
    rules = [rule for rule in scene.context.rules if scene.position[origin] & KIND in rule.kinds]
    rule, spec = next(((rule, spec) for rule in rules for spec in rule.powers.imitate if spec.instead), (None, None))
    if not (rule and spec and scene.tracer.loses_move(scene.position, origin, scene.us, target)):
        return None
    text = f"{scene.piece(origin)} has borrowed moves in place of its own, by {scene.rule(rule.name, spec.span)}"
    return Cause("imitates", sentence(text), spec.span)


def travel_obstacles(scene: Scene, origin: int, target: int) -> Iterator[Cause]:
    """A cause for each line of the piece that has a stop on the target. There is none if it is out of reach."""
    piece = scene.position[origin]
    for move_rule in _move_rules(scene, piece & KIND):
        if move_rule.travel.on_board and not move_rule.travel.picks_targets:
            for _, line in move_rule.route.numbered(scene.us, origin, scene.world.facing(piece, scene.us)):
                for index, step in enumerate(line.steps):
                    if step.cell == target and step.stop:
                        yield _line_obstacle(
                            scene, move_rule, origin, target, [step.cell for step in line.steps[:index]]
                        )


def _line_obstacle(scene: Scene, move_rule: MoveRule, origin: int, target: int, passed: list[int]) -> Cause:
    position, span, mover = scene.position, move_rule.travel.span, scene.piece(origin)
    if move_rule.travel.while_ == "frozen":
        return Cause("not-frozen", sentence(f"{mover} has this move only while it is frozen"), span)
    takes_friends = any(capture_rule.prey.friends for capture_rule in move_rule.captures)
    if position[target] & (WALL | scene.world.friends(scene.us)) and not takes_friends:
        own = "" if position[target] == WALL else f", which is on {scene.side(scene.us)}'s side"
        return Cause("occupied", sentence(f"{mover} cannot land on {scene.piece(target)}{own}"), span)
    in_between = [cell for cell in passed if position[cell] and cell != origin]

    def arrives_without(cells: Iterable[int]) -> bool:
        return _arrives(scene, move_rule, origin, target, cells)

    def blocked(removed: list[int]) -> Cause:
        """Names the first piece that blocks the move by itself, or else all that stand in between."""
        blockers = [cell for cell in in_between if not arrives_without(set(removed) - {cell})]
        return Cause("blocked", sentence(f"{mover} is blocked by {scene.pieces(blockers[:1] or in_between)}"), span)

    if in_between and arrives_without(in_between):
        return blocked(in_between)
    if position[target] and arrives_without([target]):
        text = f"{mover} cannot take {scene.piece(target)} with this move: it {describe_move(move_rule.travel)}"
        return Cause("cannot-take", sentence(text), span)
    if position[target] and in_between and arrives_without([*in_between, target]):
        return blocked([*in_between, target])
    if move_rule.must_take and not position[target] and not in_between and move_rule.travel.blockable:
        text = f"{mover} goes to {scene.name(target)} only to capture, and there is nothing for it to take"
        return Cause("nothing-to-take", sentence(text), span)
    if not in_between and not move_rule.travel.blockable:
        text = (
            f"{mover} has no piece to hop over on the way to {scene.name(target)}: it {describe_move(move_rule.travel)}"
        )
        return Cause("no-way", sentence(text), span)
    on_the_way = f"On the way: {scene.pieces(in_between)}."
    text = f"the position does not let {mover} reach {scene.name(target)}: it {describe_move(move_rule.travel)}"
    return Cause("no-way", f"{sentence(text)} {on_the_way}", span)


def out_of_reach(scene: Scene, origin: int, target: int) -> Cause:
    kind = scene.position[origin] & KIND
    travels = [
        move_rule.travel
        for move_rule in _move_rules(scene, kind)
        if move_rule.kind in move_rule.rule.kinds and move_rule.travel.on_board
    ]
    own = [travel for travel in travels if travel.while_ == "free" and not travel.picks_targets]
    moves = dict.fromkeys(sentence(f"it {describe_move(travel)}") for travel in own[:MAX_LISTED])
    text = f"{scene.piece(origin)} cannot travel to {scene.name(target)}"
    if kind in scene.world.faced:
        facing = scene.world.state_of(scene.world.states[FACING], scene.position[origin])
        text += f" while it faces `{write_value(scene.world, 'direction', facing)}`"
    text = sentence(text)
    return Cause("cannot-travel", " ".join([text, *moves]), own[0].span if own else scene.world.kinds[kind].span)


def drop_obstacle(scene: Scene, kind: int, target: int) -> Cause:
    world, words = scene.world, scene.world.kinds[kind].words
    drops = [move_rule for move_rule in _move_rules(scene, kind) if not move_rule.travel.on_board]
    if not drops:
        return Cause("no-such-move", sentence(f"no {words} can be dropped in this game"), world.kinds[kind].span)
    span = drops[0].travel.span
    if not scene.position[world.hand_slot(scene.us, kind)]:
        return Cause("not-in-hand", sentence(f"{scene.side(scene.us)} has no {words} in hand"), span)
    if scene.position[target]:
        return Cause("occupied", sentence(f"a drop needs an empty cell, and there is {scene.piece(target)}"), span)
    text = f"no {words} can be dropped on {scene.name(target)}: it {describe_move(drops[0].travel)}"
    return Cause("cannot-travel", sentence(text), span)


def castling_obstacles(scene: Scene, origin: int, *, wing: str = "", target: int = 0) -> Iterator[Cause]:
    """Why a piece cannot castle on a wing, `K` or `Q`, or with a target, which is its own or its partner's cell."""
    castling = scene.loaded.castling
    for move_type, rule in castling.rules:
        if move_type.kind == scene.position[origin] & KIND:
            for cells in castling.partner_cells(move_type, scene.us, origin):
                if wing and wing != castling.wing(scene.us, origin, cells[0]):
                    continue
                if cause := _castling_obstacle(scene, move_type, rule.partners, origin, cells, target):
                    yield cause


def _castling_obstacle(
    scene: Scene, move_type: MoveType, partners: frozenset[int], origin: int, cells: list[int], target: int
) -> Cause | None:
    """`cells` are those on which the partner may stand."""
    world, position, castling, span = scene.world, scene.position, scene.loaded.castling, move_type.span
    present = [cell for cell in cells if position[cell] & KIND in partners and world.owner(position[cell]) == scene.us]
    partner = next((cell for cell in present if position[cell] & castling.right), (present or cells)[-1])
    pair = CastlingPair(origin, partner)
    # Generate with only the pair on the board and its right restored. Then block one cell at a time.
    cleared = changed(position, dict.fromkeys(world.grid.cells, 0))
    cleared[origin], cleared[partner] = position[origin], world.piece(min(partners), scene.us)
    castling.grant(cleared, pair)

    def castlings(trial: list[int]) -> list[MoveFields]:
        found = (fields_of(move) for move in scene.tracer.piece_moves(trial, origin, scene.us)[0])
        own = (each for each in found if scene.game.move_types[each.move_type] is move_type)
        return [each for each in own if target in (0, each.target, each.partner)]

    if not (possible := castlings(cleared)):
        return None
    if not present:
        kinds = listing((world.kinds[kind].words for kind in sorted(partners)), "or")
        return Cause("no-partner", sentence(f"{scene.piece(origin)} has no {kinds} to castle with on that side"), span)
    if not castling.has_right(position, pair):
        text = f"the right to castle with {scene.piece(partner)} is lost: it or {scene.piece(origin)} has moved"
        return Cause("no-right", sentence(text), span)
    others = (cell for cell in world.grid.cells if position[cell] and cell not in pair)
    blocking = [cell for cell in others if possible[0] not in castlings(changed(cleared, {cell: WALL}))]
    return Cause("blocked", sentence(f"castling is blocked by {scene.pieces(blocking)}"), span) if blocking else None
