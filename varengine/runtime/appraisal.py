"""What a position is worth, by tables that were worked out from the rules. The weakest piece is about 100."""

from typing import Final

from varengine.core.layout import (
    CHOICE_COUNT,
    CHOICES,
    FLAGS,
    KIND,
    MOVER,
    OWNER_SHIFT,
    ROYAL,
    SITE_BITS,
    VICTIMS,
)
from varengine.interpreter.evaluate import Cells
from varengine.runtime.line import OUR_TEAM, ROOT_TOP, Line
from varengine.runtime.machine import inline

WIN: Final = 30_000  # less the moves that it takes
MAX_SCORE: Final = 20_000
NEAR: Final = 7
MAX_TEAMS: Final = 9
APPRAISAL_ARRAYS = dict.fromkeys(("standing", "force", "quarry"), MAX_TEAMS)


class Appraisal(Line):
    standing: Cells  # by team
    force: Cells  # by team: the worth of its pieces, but for royals
    quarry: Cells  # by team: the cell of a royal, or else of any piece
    expected: Cells  # the records of the line that the search expects

    team_of: Cells  # by side; `teams` for one that does not play
    side_by_bits: Cells  # by a piece's owner bits
    worth: Cells  # by kind
    zeal: Cells  # by kind: what it gains by each step towards a quarry, in eighths
    placed_worth: Cells  # by side, kind and cell
    centrality: Cells  # by cell, from 0 to 32
    coordinates: Cells  # by cell: x, y and z, in 10 bits each
    promotes: Cells  # by the site of a choice: whether a kind is chosen there
    teams: int
    greed: int  # 1 if pieces are worth having, and -1 if they are a burden
    full_force: int  # of a team at the start
    guards_royals: int

    @inline
    def gap(self, a: int, b: int) -> int:
        return a - b if a > b else b - a

    @inline
    def nearness(self, a: int, b: int) -> int:
        here = self.coordinates[a]
        there = self.coordinates[b]
        steps = self.gap(here & 1023, there & 1023) + self.gap(here >> 10 & 1023, there >> 10 & 1023)
        if self.depth > 1:
            steps += self.gap(here >> 20, there >> 20)
        return NEAR - steps

    @inline
    def team_at(self, cell: int) -> int:
        return self.team_of[self.side_by_bits[(self.pos[cell] & self.owners) >> OWNER_SHIFT]]

    def count_material(self) -> int:
        """Fill in each team's figures, list the pieces that count in `ours`, and give their number."""
        for team in range(self.teams + 1):
            self.standing[team] = 0
            self.force[team] = 0
            self.quarry[team] = 0
        found = 0
        for cell in range(1, self.cells + 1):
            self.ours[found] = cell
            found += self.pos[cell] & self.owners != 0
        count = 0
        for index in range(found):
            cell = self.ours[index]
            piece = self.pos[cell]
            side = self.side_by_bits[(piece & self.owners) >> OWNER_SHIFT]
            if side < self.players and not (self.eliminates and self.pos[self.eliminated] >> side & 1):
                team = self.team_of[side]
                self.standing[team] += self.placed_worth[(side * self.kinds + (piece & KIND)) * (self.cells + 1) + cell]
                if piece & ROYAL or not self.quarry[team]:
                    self.quarry[team] = cell
                if not piece & ROYAL:
                    self.force[team] += self.worth[piece & KIND]
                self.ours[count] = cell
                count += 1
        if self.hands:
            for side in range(self.players):
                for kind in range(1, self.kinds):
                    held = self.pos[self.hands + side * self.kinds + kind] * self.worth[kind]
                    self.standing[self.team_of[side]] += self.greed * held
                    self.force[self.team_of[side]] += held
        return count

    def weigh_hunt(self, count: int) -> None:
        """Pieces close in on the enemy, above all once it is weak. A royal hides while the enemy is strong."""
        for index in range(count):
            cell = self.ours[index]
            team = self.team_at(cell)
            prey = self.quarry[1 - team]
            danger = self.force[1 - team]
            winning = danger < self.full_force // 3 and self.force[team] > danger + danger // 4 + 150
            if self.pos[cell] & ROYAL and self.guards_royals:
                calm = 16 - 40 * (danger if danger < self.full_force else self.full_force) // self.full_force
                self.standing[team] += self.centrality[cell] * calm >> 3
            if prey and winning:
                self.standing[team] += self.nearness(cell, prey) * (10 if self.pos[cell] & ROYAL else 3)
            elif self.pos[prey] & ROYAL:
                self.standing[team] += self.nearness(cell, prey) * self.zeal[self.pos[cell] & KIND] >> 3

    def weigh_teams(self) -> None:
        count = self.count_material()
        if self.teams == 2 and self.greed > 0:
            self.weigh_hunt(count)

    def lead(self, team: int) -> int:
        """By how much a team stands better than the others do on average."""
        others = -self.standing[team]
        for other in range(self.teams):
            others += self.standing[other]
        rivals = self.teams - 1 if self.teams > 1 else 1
        score = self.standing[team] - (others // rivals if others > 0 else -(-others // rivals))
        return MAX_SCORE if score > MAX_SCORE else -MAX_SCORE if score < -MAX_SCORE else score

    @inline
    def our_move(self) -> int:
        return self.team_of[self.pos[self.turn]] == self.mind[OUR_TEAM]

    def gain(self, m: int) -> int:
        """The worth that a move takes, and that it adds by promotion."""
        total = 0
        friends = self.owners & ~self.enemies[self.pos[self.turn]]
        for at in range(m + VICTIMS, self.victims_end(m), 2):
            victim = self.moves[at + 1]
            total += -self.worth[victim & KIND] if victim & friends else self.worth[victim & KIND]
        if self.moves[m + FLAGS] & CHOICE_COUNT:
            choice = self.moves[m + CHOICES]
            if self.promotes[choice & (1 << SITE_BITS) - 1] and self.moves[m + MOVER]:
                total += self.worth[choice >> SITE_BITS] - self.worth[self.moves[m + MOVER] & KIND]
        return total

    def expect(self, m: int, ply: int) -> None:
        """Add a move to `expected`, and play it."""
        self.clean(m)
        for field in range(self.stride):
            self.expected[ply * self.stride + field] = self.moves[m + field]
        self.advance(m, self.mind[ROOT_TOP] if m < self.mind[ROOT_TOP] else m + self.stride)
