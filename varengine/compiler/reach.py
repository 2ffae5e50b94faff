"""Builds the reach tables and probes that `runtime/shortcuts.py` uses."""

from collections import defaultdict
from copy import copy
from itertools import accumulate, product
from typing import TypeVar, cast

from varengine.core.code import Code
from varengine.core.layout import KIND
from varengine.core.program import Attack, Program
from varengine.core.tree import TRUE, Expr, Function, Load, Stmt, Var, any_of, call, cond, load, wrap
from varengine.runtime.shortcuts import MAYBE, SURELY

T = TypeVar("T")
# A line that could take on some cell: its kind, one bit for each side that has it, its attack, and its first node.
Entry = tuple[int, int, int, int]


class Reach:
    """The extra functions, tables and constants of a compiled game."""

    def __init__(self, program: Program, shortcuts: bool) -> None:
        self.program, self.world = program, program.world
        self.code = Code()
        self.tables: dict[str, list[int]] = {}
        self.constants: dict[str, int] = {}
        self.functions = {"may_take": self.code.function(2, lambda *_: TRUE)}
        if not shortcuts:
            return
        self.index_threats()
        self.index_freezers()
        if program.observes:
            self.index_sight()

    def index_threats(self) -> None:
        world, royal = self.world, self.world.royal_kinds
        far = [bool(self.program.far_reaching.get(kind, frozenset()) & royal) for kind in range(len(world.kinds))]
        attacks = [attack for attack in self.program.attacks if attack.probe and not far[attack.kind]]
        self.constants["any_far_reaching"] = any(far)
        self.tables["far_reaching"] = list(map(int, far))
        suspects, cells, masks, first_lines = [0], [], [], [0]
        lines: list[Entry] = []
        for origins in self.lines_by_target(attacks):
            for origin, found in origins.items():
                cells.append(origin)
                masks.append(wrap(sum({1 << (entry[0] & 31) for entry in found})))
                lines += found
                first_lines.append(len(lines))
            suspects.append(len(cells))
        self.tables.update(suspects=suspects, suspect_cell=cells, suspect_kinds=masks, suspect_lines=first_lines)
        for column, name in enumerate(("line_kind", "line_sides", "line_attack", "line_node")):
            self.tables[name] = [entry[column] for entry in lines]
        self.functions["probe"] = self.code.function(6, lambda *args: self.probe(attacks, *args), inline=True)

    def lines_by_target(self, attacks: list[Attack]) -> list[dict[int, list[Entry]]]:
        grid = self.world.grid
        targets: list[dict[int, list[Entry]]] = [defaultdict(list) for _ in range(grid.count + 1)]
        for number, attack in enumerate(attacks):
            frames = len(attack.route.lines)
            for frame, origin in product(range(frames), grid.cells):
                for step, line in attack.route.numbered(frame, origin):
                    entry = (attack.kind, -1 if frames == 1 else 1 << frame, number, step)
                    for target in set(attack.spots(line)) - {0, origin}:
                        targets[target][origin].append(entry)
        return targets

    def probe(self, attacks: list[Attack], which: Var, *args: Var) -> None:
        cases = {}
        for number, attack in enumerate(attacks):
            assert attack.probe
            marks = Var()
            body = _tracked(attack.probe.body, "peek_blockable" if attack.blockable else "peek", marks)
            self.functions[f"probe_{number}"] = Function((*attack.probe.params, marks), body, inline=True)
            with self.code.aside() as cases[number]:
                self.code.give(cond(call(f"probe_{number}", *args), SURELY if attack.exact else MAYBE, 0))
        self.code.switch(which, cases)

    def index_freezers(self) -> None:
        world, freezers = self.world, self.program.freezers
        chilled: list[set[int]] = [set() for _ in range(world.grid.count + 1)]
        for route, victim in product((route for each in freezers for route in each.routes), world.grid.cells):
            for cell in route.targets(0, victim):
                chilled[cell].add(victim)
        by_anyone = any(each.friends for each in freezers) or world.nobody > len(world.players)
        self.constants["any_freezer"] = bool(freezers)
        self.tables.update(
            is_freezer=[int(any(kind in each.kinds for each in freezers)) for kind in range(len(world.kinds))],
            freezing_owners=[world.owners if by_anyone else world.enemies(side) for side in range(world.nobody + 1)],
            first_chilled=[0, *accumulate(map(len, chilled))],
            chilled=[cell for cells in chilled for cell in sorted(cells)],
        )

    def index_sight(self) -> None:
        """For each pair of cells, the kinds that could ever take from the one on the other."""
        count = self.world.grid.count + 1
        sight = [0] * count**2
        for attack in self.program.attacks:
            bit = wrap(1 << (attack.kind & 31))
            for frame in attack.route.lines:
                for origin, lines in enumerate(frame):
                    for target in {target for line in lines for target in attack.spots(line)}:
                        sight[origin * count + target] |= bit
        self.tables["sight"] = sight
        kinds = range(len(self.world.kinds))
        far = self.program.far_reaching
        self.tables["sees_far"] = [int(prey in far.get(kind, ())) for kind in kinds for prey in kinds]

        def may_take(origin: Var, target: Var) -> Expr:
            piece = load("pos", origin)
            near = load("sight", origin * count + target) >> piece & 1
            return any_of(near, load("sees_far", (piece & KIND) * len(kinds) + (load("pos", target) & KIND)))

        self.functions["may_take"] = self.code.function(2, may_take, inline=True)


def _tracked(step: T, peek: str, marks: Var) -> T:
    """A copy of a tree in which every read of the position goes through `peek`."""
    if isinstance(step, list | tuple):
        return cast(T, type(step)(_tracked(item, peek, marks) for item in step))
    if isinstance(step, dict):
        return cast(T, {key: _tracked(item, peek, marks) for key, item in step.items()})
    if isinstance(step, Load) and step.array == "pos":
        return cast(T, call(peek, _tracked(step.index, peek, marks), marks))
    if not isinstance(step, Expr | Stmt) or isinstance(step, Var):
        return step
    changed = copy(step)
    for name in step.__slots__:
        setattr(changed, name, _tracked(getattr(step, name), peek, marks))
    return cast(T, changed)
