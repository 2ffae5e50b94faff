"""From a survey of the rules to what the computer believes: each kind's worth, and where it stands well."""

from collections.abc import Iterable
from statistics import fmean

from varengine.core.layout import KIND, OWNER_SHIFT
from varengine.game.variant import Variant
from varengine.runtime.survey import CAPTURES, FREEZES, PROMOTIONS, STEPS, TRIALS, WINS
from varengine.search.survey import Findings

UNIT = 100  # the worth of the weakest piece
MAX_WORTH = 3_000
HUNDREDTHS = 50  # a file's figures are hundredths of the weakest piece if none is below this
MAX_FORCE = 15_000
# What each thing that a piece can do adds to its power.
WEIGHTS = {STEPS: 1.0, CAPTURES: 2.5, FREEZES: 6.0}
GOAL = 4 * UNIT  # for a cell that wins, and half of it one move away


class Study:
    """`tables` and `constants` are what `runtime.appraisal` asks for."""

    def __init__(self, variant: Variant) -> None:
        self.world = world = variant._world
        self._move_rules, self._findings = variant._lowered.context.move_rules, Findings(variant)
        self.teams = list(dict.fromkeys(world.sides[side].team for side in world.players))
        self.greed = -1 if self._findings.losing_pieces_wins() else 1
        self.counts_material = self._findings.captures_happen
        self.knows_goals = False  # whether some piece wins by reaching a cell
        self._start = [piece for piece in world.start if world.owner(piece) in world.players]
        self.worth = self._worths()
        self._centrality = self._central_cells()
        force = sum(self.worth[piece & KIND] for piece in self._start if not world.kind(piece).royal)
        self.constants = {
            "teams": len(self.teams),
            "greed": self.greed,
            "full_force": max(UNIT, force // len(self.teams)),
            "guards_royals": int(bool(world.royal_kinds)),
        }
        team_of = [self.teams.index(world.sides[side].team) for side in world.players]
        placed = [self._placed(side, kind) for side in world.players for kind in range(len(world.kinds))]
        self.tables = {
            "team_of": team_of + [len(self.teams)] * (world.nobody + 1 - len(team_of)),
            "team_bits": [sum(1 << s for s in world.players if team_of[s] == team) for team in range(len(self.teams))],
            "side_by_bits": [world.owner(bits << OWNER_SHIFT) for bits in range(1 << world.nobody)],
            "worth": self.worth,
            "zeal": [
                0 if kind.royal else min(24, abs(worth) // 30)
                for kind, worth in zip(world.kinds, self.worth, strict=True)
            ],
            "placed_worth": [value for row in placed for value in row],
            "centrality": self._centrality,
            "coordinates": [0, *(x | y << 10 | z << 20 for x, y, z in world.grid.points[1:])],
            "promotes": [int(site.type == "kind") for site in variant._program.sites],
        }

    @property
    def method(self) -> str:
        """Alpha-beta needs something to judge a position by. With many teams, only material is enough."""
        return "alpha-beta" if self.counts_material or (self.knows_goals and len(self.teams) <= 2) else "monte-carlo"

    def _power(self, kind: int) -> float:
        """The mean of what it can do, over the cells where it can do anything."""
        total = trials = 0.0
        for side in self.world.players:
            columns = [[weight * n for n in self._findings.by_cell(side, kind, f)] for f, weight in WEIGHTS.items()]
            for tried, *deeds in zip(self._findings.by_cell(side, kind, TRIALS), *columns, strict=True):
                if sum(deeds) > 0:
                    total, trials = total + sum(deeds), trials + tried
        return total / trials if trials else 0.0

    def _given_worths(self, plain: list[int]) -> dict[int, float]:
        """The file's, in units of the weakest piece. If it gives them all, only their ratios count."""
        kinds = self.world.kinds
        given = {number: kind.values["worth"] for number, kind in enumerate(kinds) if "worth" in kind.values}
        least = min((abs(worth) for worth in given.values() if worth), default=1)
        unit = least if given.keys() >= set(plain) else UNIT if least >= HUNDREDTHS else 1
        # A huge figure for a royal must not squeeze the others out of the range of scores.
        return {k: min(w / unit, MAX_WORTH / UNIT) if kinds[k].royal else w / unit for k, w in given.items()}

    def _worths(self) -> list[int]:
        world = self.world
        powers = [0.0, *map(self._power, world.kind_numbers)]
        plain = [kind for kind in world.kind_numbers if not world.kinds[kind].royal]
        starting = {piece & KIND for piece in self._start}.intersection(plain) or plain
        weakest = min((powers[kind] for kind in starting if powers[kind]), default=1.0)
        units = [max(power / weakest, 0.25) + 2 * kind.royal for power, kind in zip(powers, world.kinds, strict=True)]
        given = self._given_worths(plain)
        units = [0, *(given.get(kind, units[kind]) for kind in world.kind_numbers)]
        force = sum(abs(units[piece & KIND]) for piece in self._start) / len(self.teams)
        scale = min(UNIT, MAX_WORTH / max(1, *map(abs, units)), MAX_FORCE / max(1, force))
        return [round(scale * unit) for unit in units]

    def _central_cells(self) -> list[int]:
        grid = self.world.grid
        axes = [axis for axis, size in enumerate(grid.size) if size > 1 and axis not in grid.wraps]
        middle = [fmean(point[axis] for point in grid.points[1:]) for axis in range(3)]
        offsets = [sum((point[axis] - middle[axis]) ** 2 for axis in axes) for point in grid.points[1:]]
        farthest = max(offsets) or 1
        return [0, *(round(32 * (1 - offset / farthest)) for offset in offsets)]

    def _distances(self, side: int, kind: int, goals: Iterable[int]) -> dict[int, int]:
        """The moves that it needs on an empty board, from each cell that leads to a goal."""
        distances = dict.fromkeys(goals, 0)
        sources: dict[int, set[int]] = {}
        for move_rule in self._move_rules[kind] if distances else ():
            for cell in (
                self.world.grid.cells if move_rule.travel.on_board and not move_rule.travel.picks_targets else ()
            ):
                for target in move_rule.route.targets(side, cell):
                    sources.setdefault(target, set()).add(cell)
        for cell in (queue := list(distances)):
            for source in sources.get(cell, set()) - distances.keys():
                distances[source] = distances[cell] + 1
                queue.append(source)
        return distances

    def _placed(self, side: int, kind: int) -> list[int]:
        """Its worth on each cell: more in the middle, and near a promotion or a cell that wins."""
        world, findings, worth = self.world, self._findings, self.worth[kind]
        if not kind or self.greed < 0:
            return [-worth] * (world.grid.count + 1)
        # Light pieces gain most from the middle: the weakest are in the way there, and the strongest reach it anyway.
        pull = 0 if world.kinds[kind].royal else 0.5 if worth < 2 * UNIT else 1.5 if worth < 4 * UNIT else 0.3
        values = [worth + pull * (central - 16) for central in self._centrality]
        if (rise := max((self.worth[new] for new in findings.becomes[kind]), default=0) - worth) > 0:
            zone = [cell for cell, count in enumerate(findings.by_cell(side, kind, PROMOTIONS)) if count]
            for cell, moves in self._distances(side, kind, zone).items():
                values[cell] += min(rise / 3, 1.2 * UNIT) / max(moves, 1) ** 1.5
        outcomes = zip(findings.by_cell(side, kind, WINS), findings.by_cell(side, kind, TRIALS), strict=True)
        goals = [cell for cell, (wins, trials) in enumerate(outcomes) if 4 * wins > 3 * trials]
        if 0 < len(goals) < world.grid.count // 2:
            self.knows_goals = True
            for cell, moves in self._distances(side, kind, goals).items():
                values[cell] += GOAL / (moves + 1)
        return list(map(round, values))
