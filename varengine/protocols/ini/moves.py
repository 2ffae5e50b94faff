"""Writes the moves of a kind."""

from collections.abc import Iterator
from itertools import combinations

from varengine.protocols.ini.gait import FAR, Stride, Vector, images, read_gait, shape
from varengine.protocols.ini.passing import Passing, double_zone, is_passable, takers
from varengine.protocols.ini.phrases import every
from varengine.protocols.ini.plan import Keys, Plan, sided, trait
from varengine.protocols.ini.settings import MAX_RANKS, strip
from varengine.protocols.ini.start import Kind
from varengine.protocols.ini.tables import piece_types

_PHRASES: dict[str, set[Vector]] = {
    "any": images((0, 1)) | images((1, 1)),
    "orthogonal": images((0, 1)),
    "diagonal": images((1, 1)),
    "vertical": {(0, 1), (0, -1)},
    "sideways": {(1, 0), (-1, 0)},
    "forward": {(0, 1)},
    "backward": {(0, -1)},
    "left": {(-1, 0)},
    "right": {(1, 0)},
    "forward diagonal": {(1, 1), (-1, 1)},
    "backward diagonal": {(1, -1), (-1, -1)},
}
# The cells that a lame jump crosses, by its length.
_CROSSED = {
    2: "around(from, orthogonal) & around(to, diagonal)",
    3: "around(from, orthogonal) & around(to, jumps(2, 2)) | around(from, jumps(1, 2)) & around(to, diagonal)",
}


def directions(vectors: set[Vector]) -> object:
    jump = shape(min(vectors))
    if max(jump) > 1 and vectors == images(jump):
        return list(jump)
    left, parts = set(vectors), list[object]()
    for phrase, members in _PHRASES.items():
        if members <= left:
            parts.append(phrase)
            left -= members
    parts += [list(vector) for vector in sorted(left, reverse=True)]
    return parts[0] if len(parts) == 1 and not left else parts


def _groups(strides: frozenset[Stride]) -> Iterator[tuple[Stride, set[Vector]]]:
    """The strides that one move can say, as one of them and the vectors of all."""
    groups: dict[tuple[int, Vector, str, int], list[Stride]] = {}
    for each in sorted(strides):
        length = max(map(abs, each.vector))
        family = shape(each.vector) if length > 1 else (0, 0)
        groups.setdefault((length, family, each.manner, each.range), []).append(each)
    for _, members in sorted(groups.items()):
        yield members[0], {each.vector for each in members}


def _travel(stride: Stride, vectors: set[Vector]) -> Keys:
    short, long = shape(stride.vector)
    whole = long > 1 and vectors == images(stride.vector)
    if stride.manner == "leap":
        return {"leap" if whole else "step": directions(vectors)}
    if stride.manner == "slide":
        return {"slide": directions(vectors)} | ({"range": stride.range} if stride.range < FAR else {})
    if stride.manner != "lame":
        hop: Keys = {"hop": directions(vectors)} | ({"beyond": "any"} if stride.manner == "cannon" else {})
        return hop | ({"if": f"length <= {stride.range}"} if stride.range < FAR else {})
    if short in (0, long):
        return {"slide": directions({(x // 2, y // 2) for x, y in vectors}), "range": "exactly 2"}
    if not whole:
        return {"step": directions(vectors), "clear": _CROSSED[long]}
    onward = {"step": "diagonal"} if short == 1 else {"slide": "diagonal", "range": "exactly 2"}
    return {"path": [{"step": "orthogonal", "stop": False}, onward]}


def _with_condition(move: Keys, condition: str) -> Keys:
    return move | {"if": every(str(move.get("if", "")), condition)}


def _plain(strides: frozenset[Stride], extra: Keys) -> list[Keys]:
    return [_travel(*group) | extra for group in _groups(strides)]


def own_moves(plan: Plan, passing: Passing, kind: Kind) -> list[Keys]:
    gait, sides = plan.gait(kind), plan.owners[kind]
    in_passing = frozenset(each for side in sides if passing.open[side] for each in takers(plan, kind, side))
    moves = _plain(gait.quiet & gait.taking, {}) + _plain(gait.quiet - gait.taking, {"only": "move"})
    moves += _first_moves(plan, passing, kind)
    moves += _plain(gait.taking - gait.quiet - in_passing, {"only": "capture"})
    if in_passing:
        moves += _plain(in_passing, {"only": "capture", "capture": ["replace", _passing(plan, passing, kind)]})
    if trait(kind) == "recruit" and plan.settings.river > 1:
        beyond = strip(*range(plan.settings.river, MAX_RANKS + 1)) & plan.board
        zone = plan.zone("beyond_river", (beyond, plan.settings.mirrored(beyond)), sides)
        moves = [{"step": "forward"}, {"step": "sideways", "from": zone}]
    if plan.is_confined(kind):
        zone = plan.zone(f"{plan.name(kind)}_zone", plan.range(kind), sides)
        moves = [move | {"to": zone} for move in moves]
        if trait(kind) == "infantry":
            moves = [_with_condition(m, f"all(c in {zone} for c in path)") if "range" in m else m for m in moves]
    moves += _along_lines(plan, kind)
    if trait(kind) == "aloof":
        others = f"not {plan.names(plan.kinds(kind.type))}"
        moves = [move | {"over": others, "prey": others} for move in moves]
    return moves


def _passing(plan: Plan, passing: Passing, kind: Kind) -> object:
    sides = plan.owners[kind]

    def condition(side: int) -> str:
        if not takers(plan, kind, side) or (passing.crossed[side] and not passing.open[side]):
            return "false"
        if all(passing.open[each] == passing.crossed[each] for each in sides):
            return "true"
        return "to in " + plan.zone("passing_zone", plan.settings.passing_zone, sides)

    return "passing" if (text := sided(condition, sides)) == "true" else {"by": "passing", "if": text}


def _first_moves(plan: Plan, passing: Passing, kind: Kind) -> list[Keys]:
    sides, moves = plan.owners[kind], list[Keys]()
    passable: Keys = {"passable": True} if kind in passing.passers else {}
    if trait(kind) == "infantry":
        for length, name, zone in ((2, "double", double_zone(plan)), (3, "triple", plan.settings.triple_zone)):
            if any(zone[side] & plan.board for side in sides) and length < plan.settings.ranks:
                origin = plan.zone(f"{name}_step_zone", zone, sides)
                moves.append(
                    {"slide": "forward", "range": f"exactly {length}", "only": "move", "from": origin} | passable
                )
    first = plan.gait(kind).first - plan.gait(kind).quiet
    if first and any(double_zone(plan)[side] for side in sides):
        usual: Keys = {"only": "move", "from": plan.zone("double_step_zone", double_zone(plan), sides)}
        crossing = frozenset(each for each in first if passable and is_passable(plan, kind, each))
        leaps = frozenset(each for each in crossing if each.manner == "leap")
        moves += _plain(first - crossing, usual)
        moves += _plain(crossing - leaps | {Stride("lame", each.vector) for each in leaps}, usual | passable)
        moves += _plain(leaps, usual | {"if": "not empty(one(between(from, to)))"})
    return moves


def line_betza(plan: Plan, kind: Kind) -> str:
    """How a kind moves along the board's drawn diagonals."""
    lines = plan.settings.royal_lines if trait(kind) == "monarch" else piece_types()[kind.type].lines
    return lines if plan.settings.diagonals & plan.board else ""


def _along_lines(plan: Plan, kind: Kind) -> list[Keys]:
    if not (betza := line_betza(plan, kind)):
        return []
    lines, sides = plan.settings.diagonals, plan.owners[kind]
    white, black = plan.range(kind)
    ends = plan.zone(f"{plan.name(kind)}_diagonals", (lines & white, lines & black), sides) * plan.is_confined(kind)
    starts = plan.zone("diagonals", (lines, lines), sides)
    for a, b in combinations(sorted(lines & plan.board), 2):
        apart = abs(a[0] - b[0])
        joined = apart == abs(a[1] - b[1]) and (apart == 1 or "B" in betza)
        if joined and any((a in plan.range(kind)[side]) != (b in plan.range(kind)[side]) for side in sides):
            plan.refuse("diagonals", f"a line leads out of the mobility region of `{kind.type}`")
    if trait(kind) == "recruit":
        plan.clash("diagonals", "river")
    return _plain(read_gait(betza).quiet, {"from": starts, "to": ends or starts})


def plain_moves(betza: str) -> list[Keys]:
    """The moves of a piece to which no other key adds anything."""
    gait = read_gait(betza)
    moves = _plain(gait.quiet & gait.taking, {}) + _plain(gait.quiet - gait.taking, {"only": "move"})
    return moves + _plain(gait.taking - gait.quiet, {"only": "capture"})
