"""Monte Carlo tree search. Every team plays for its own share, and ends that are certain are passed up the tree."""

from typing import Final

from varengine.core.layout import JOURNAL, JOURNAL_SIZE, KIND, MAX_DEPTH, MOVER, STOP, TO
from varengine.interpreter.evaluate import Cells
from varengine.runtime.appraisal import MAX_TEAMS, Appraisal
from varengine.runtime.line import ENDED, FIRST_FREE, NODES, REACHED, ROOT_TOP, SCORE

USED: Final = FIRST_FREE  # the end of the tree in `memory`

# A node of the tree. Its children are in the order of the legal moves, and the root is node 0.
CHILDREN: Final = 0
COUNT: Final = 1
VISITS: Final = 2
GAINS: Final = 3  # the sum of the shares of the team that moved into it
CERTAIN: Final = 4  # the verdict of best play, or 0
NODE_SIZE: Final = 5

WHOLE: Final = 256  # the share of a sole winner
FIRST_VISITS: Final = 32  # each depth doubles them
LAST_DEPTH: Final = 17
MAX_PLAYOUT_PLIES: Final = 300
ROOTS: Final = 1024
MONTE_CARLO_ARRAYS = {"trail": 2 * MAX_DEPTH + 2, "shares": MAX_TEAMS}
MONTE_CARLO_TABLES = {"inverse_root": [0, *(round(4096 / number**0.5) for number in range(1, ROOTS))]}


class MonteCarlo(Appraisal):
    memory: Cells
    trail: Cells  # pairs of a node and the team that moved into it
    shares: Cells  # by team
    inverse_root: Cells
    team_bits: Cells
    memory_size: int
    counts_material: int  # whether playouts are cut short and judged by it

    def share(self, verdict: int, team: int) -> int:
        if verdict == ENDED:
            return WHOLE // (self.teams if self.teams > 1 else 2)
        return WHOLE if verdict & self.team_bits[team] else 0

    def share_out(self, verdict: int) -> None:
        if not verdict and self.counts_material:
            self.weigh_teams()
        for team in range(self.teams):
            if verdict or not self.counts_material:
                self.shares[team] = self.share(verdict | ENDED, team)
            else:
                lead = self.lead(team)
                swing = WHOLE // 2 * self.gap(lead, 0) // (self.gap(lead, 0) + 500)
                self.shares[team] = WHOLE // 2 + (swing if lead > 0 else -swing)

    def judge(self, first: int, top: int) -> int:
        self.count_repetitions()
        return self.verdict(top == first, top)

    def profit(self, m: int) -> int:
        """A move's gain, less its mover if that could be taken where it lands."""
        if self.greed > 0 and self.attacked(self.moves[m + TO], self.pos[self.turn]):
            return self.gain(m) - self.worth[self.moves[m + MOVER] & KIND]
        return self.gain(m) * self.greed

    def playout_move(self, first: int, top: int) -> int:
        """Any move or, where material counts, a more profitable one."""
        chosen = first + self.random((top - first) // self.stride) * self.stride
        if self.counts_material:
            best = self.profit(chosen)
            for m in range(first, top, self.stride):
                if self.gain(m) * self.greed > best and self.profit(m) > best:
                    best = self.profit(m)
                    chosen = m
        return chosen

    def play_out(self, first: int, top: int) -> int:
        """Play on from a list of moves, and give the verdict if the game ends."""
        for _ in range(self.players if self.counts_material else MAX_PLAYOUT_PLIES):
            self.advance(self.playout_move(first, top), top)
            top = self.legal(first)
            verdict = self.judge(first, top)
            if verdict or self.reg[STOP] or self.reg[JOURNAL] > JOURNAL_SIZE // 2:
                return verdict
        return 0

    def mean(self, node: int) -> int:
        """In sixteenths of a share."""
        visits = self.memory[node + VISITS]
        return self.memory[node + GAINS] // visits * 16 + self.memory[node + GAINS] % visits * 16 // visits

    def doubt(self, visits: int) -> int:
        halvings = 0
        while visits >= ROOTS:
            visits >>= 2
            halvings += 1
        return self.inverse_root[visits] >> halvings

    def select(self, node: int, team: int) -> int:
        """The index of a child that is yet to be visited, or else of the one with the best upper bound."""
        count = self.memory[node + COUNT]
        boldness = 8
        visits = self.memory[node + VISITS]
        while visits:
            visits >>= 1
            boldness += 1
        best = -1
        chosen = 0
        offset = self.random(count)
        for step in range(count):
            index = (offset + step) % count
            child = self.memory[node + CHILDREN] + index * NODE_SIZE
            if not self.memory[child + VISITS]:
                return index
            if self.memory[child + CERTAIN]:
                bound = 16 * self.share(self.memory[child + CERTAIN], team)
            else:
                width = boldness * self.doubt(self.memory[child + VISITS])
                bound = 1 + self.mean(child) + (width >> (5 if self.counts_material else 4))
            if bound > best:
                best = bound
                chosen = index
        return chosen

    def expand(self, node: int, count: int) -> None:
        start = self.mind[USED]
        if start + count * NODE_SIZE <= self.memory_size:
            self.mind[USED] = start + count * NODE_SIZE
            for at in range(start, self.mind[USED]):
                self.memory[at] = 0
            self.memory[node + CHILDREN] = start
            self.memory[node + COUNT] = count

    def look_for_ends(self, node: int, first: int, top: int) -> None:
        """A move that ends the game must not wait for its turn to be noticed."""
        mark = self.reg[JOURNAL]
        for index in range(self.memory[node + COUNT]):
            self.advance(first + index * self.stride, top)
            if self.stopped() or (self.is_checked() and self.legal(top) == top):
                self.memory[self.memory[node + CHILDREN] + index * NODE_SIZE + CERTAIN] = self.judge(top, top)
            self.leave()
            self.undo(mark)
        self.prove(node, self.team_of[self.pos[self.turn]])

    def prove(self, node: int, team: int) -> None:
        """A node is certain if its team has a certain win, or only certain moves."""
        best = 0
        open_ = 0
        for index in range(self.memory[node + COUNT]):
            verdict = self.memory[self.memory[node + CHILDREN] + index * NODE_SIZE + CERTAIN]
            if not verdict:
                open_ = 1
            elif not best or self.share(verdict, team) > self.share(best, team):
                best = verdict
        if best and (not open_ or self.share(best, team) == WHOLE):
            self.memory[node + CERTAIN] = best

    def visit(self) -> None:
        """Walk down the tree, play out from where it ends, and carry the result back."""
        node = 0
        length = 0
        first = self.stride
        top = self.mind[ROOT_TOP]
        verdict = 0
        while self.memory[node + COUNT] and not verdict:
            team = self.team_of[self.pos[self.turn]]
            index = self.select(node, team)
            node = self.memory[node + CHILDREN] + index * NODE_SIZE
            self.trail[2 * length] = node
            self.trail[2 * length + 1] = team
            length += 1
            self.advance(first + index * self.stride, top)
            verdict = self.memory[node + CERTAIN]
            if not verdict:
                first = self.mind[ROOT_TOP]
                top = self.legal(first)
                if not self.memory[node + VISITS]:
                    verdict = self.judge(first, top)
                    self.memory[node + CERTAIN] = verdict
                elif not self.memory[node + COUNT] and length < MAX_DEPTH:
                    self.expand(node, (top - first) // self.stride)
                    self.look_for_ends(node, first, top)
                    verdict = self.memory[node + CERTAIN]
        self.share_out(verdict if verdict else self.play_out(first, top))
        self.return_to_root()
        self.memory[VISITS] += 1
        while length:
            length -= 1
            node = self.trail[2 * length]
            self.memory[node + VISITS] += 1
            self.memory[node + GAINS] += self.shares[self.trail[2 * length + 1]]
            if self.memory[node + CERTAIN]:
                self.prove(self.trail[2 * length - 2] if length else 0, self.trail[2 * length + 1])

    def favourite(self, node: int) -> int:
        """The index of a certain win, or else of the most visited child that is no certain loss."""
        team = self.team_of[self.pos[self.turn]]
        best = -1
        chosen = 0
        for index in range(self.memory[node + COUNT]):
            child = self.memory[node + CHILDREN] + index * NODE_SIZE
            visits = self.memory[child + VISITS]
            merit = (1 << 24) + 64 * visits + (self.mean(child) >> 6 if visits else 0)
            if self.memory[child + CERTAIN] and self.share(self.memory[child + CERTAIN], team) == WHOLE:
                merit = (1 << 30) - visits
            elif self.memory[child + CERTAIN] and not self.share(self.memory[child + CERTAIN], team):
                merit = visits
            if merit > best:
                best = merit
                chosen = index
        return chosen

    def begin_search(self) -> int:
        count = self.list_first_moves()
        for field in range(NODE_SIZE):
            self.memory[field] = 0
        self.mind[USED] = NODE_SIZE
        self.expand(0, count)
        if count:
            self.mind[NODES] = 0
            self.look_for_ends(0, self.stride, self.mind[ROOT_TOP])
            self.recommend(self.favourite(0))
        return count

    def think(self) -> int:
        """`SCORE` is the expected share, in thousandths."""
        self.mind[NODES] = 0
        goal = FIRST_VISITS << self.mind[REACHED] + 1
        while self.memory[VISITS] < goal and not self.memory[CERTAIN] and not self.is_spent():
            self.visit()
        if self.memory[COUNT]:
            index = self.favourite(0)
            child = NODE_SIZE + index * NODE_SIZE
            self.recommend(index)
            if self.memory[child + CERTAIN]:
                team = self.team_of[self.pos[self.turn]]
                self.mind[SCORE] = 1000 * self.share(self.memory[child + CERTAIN], team) // WHOLE
            elif self.memory[child + VISITS]:
                self.mind[SCORE] = 1000 * self.mean(child) // (16 * WHOLE)
        self.mind[REACHED] += self.memory[VISITS] >= goal or self.memory[CERTAIN] != 0
        return self.mind[REACHED] < LAST_DEPTH and not self.memory[CERTAIN]

    def list_expected(self) -> int:
        first = self.mind[ROOT_TOP]
        node = NODE_SIZE + self.favourite(0) * NODE_SIZE
        self.expect(0, 0)
        length = 1
        while self.memory[node + COUNT] and self.memory[node + VISITS] > self.memory[node + COUNT]:
            index = self.favourite(node)
            self.legal(first)
            self.expect(first + index * self.stride, length)
            node = self.memory[node + CHILDREN] + index * NODE_SIZE
            length += 1
        self.return_to_root()
        return length
