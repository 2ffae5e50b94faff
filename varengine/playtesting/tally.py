"""Counts what happened in games, by playing through them."""

from collections import Counter
from collections.abc import Iterable

from varengine.core.layout import KIND
from varengine.game.access import fields_of, history_of, slots_of, world_of
from varengine.game.board import Board, Variant
from varengine.game.outcome import Outcome
from varengine.playtesting.estimates import Vector

UNFINISHED = "unfinished"
SAMPLES_A_GAME = 8

Census = Counter[tuple[int, int]]  # by team and kind


class Tally:
    def __init__(self, variant: Variant) -> None:
        self.world = world = world_of(variant)
        self.teams: dict[int, list[str]] = {}
        for side in world.players:
            self.teams.setdefault(world.sides[side].team, []).append(world.sides[side].name)
        self.outcomes: list[Outcome | None] = []
        self.branching: list[list[int]] = []  # by game and ply
        self.material: list[list[Census]] = []  # by game: at some of its quiet positions
        self.move_types: set[int] = set()
        self.appeared: set[int] = set()
        self.moves, self.captures, self.losses = Counter[int](), Counter[int](), Counter[int]()  # by kind

    def _census(self, board: Board) -> Census:
        world, position, census = self.world, slots_of(board), Counter[tuple[int, int]]()
        for piece, count in Counter(position[1 : world.grid.count + 1].tolist()).items():
            self.appeared.add(piece & KIND)
            if (side := world.owner(piece)) in world.players and not position[world.eliminated] >> side & 1:
                census[world.sides[side].team, piece & KIND] += count
        for side in world.players if world.hands else ():
            for kind in world.kind_numbers:
                census[world.sides[side].team, kind] += position[world.hands + side * len(world.kinds) + kind]
        return +census

    def add(self, positions: Iterable[Board]) -> Board:
        """Count a game, and give its last position."""
        branching, censuses = list[int](), list[Census]()
        for board in positions:
            censuses.append(self._census(board))
            if history_of(board):
                self._count_move(board, censuses[-2] - censuses[-1])
            branching.append(len(board.legal_moves))
        steps = zip(censuses, censuses[1:], censuses[2:], strict=False)
        quiet = [now for before, now, after in steps if before == now == after] or censuses[:1]
        self.material.append(quiet[:: -(-len(quiet) // SAMPLES_A_GAME)])
        self.branching.append(branching[:-1])
        self.outcomes.append(board.outcome())
        return board

    def _count_move(self, board: Board, gone: Census) -> None:
        """A piece that an effect removes is taken as much as a victim is. The army of a player who is out is not."""
        world, (before, move, _) = self.world, history_of(board)[-1]
        position, facts = memoryview(before).cast("i"), fields_of(move)
        self.move_types.add(facts.move_type)
        self.moves.update([facts.mover & KIND, position[facts.partner] & KIND])
        ours = world.sides[position[world.turn]].team
        gone = gone if position[world.eliminated] == slots_of(board)[world.eliminated] else Census()
        taken = Counter({kind: count for (team, kind), count in gone.items() if team != ours})
        taken |= Counter(position[cell] & KIND for cell in facts.victims)
        self.captures[facts.mover & KIND] += taken.total()
        self.losses += taken

    def scores(self, team: int) -> list[float]:
        """A draw is shared among the teams, and so is a game that did not finish."""
        names, part = set(self.teams[team]), 1 / max(2, len(self.teams))
        return [float(bool(names & set(end.winners))) if end and end.winners else part for end in self.outcomes]

    def imbalances(self, kinds: list[int]) -> list[list[tuple[Vector, float]]]:
        """By game: a team's score, with which team it is and how many more of each kind it had than the others."""
        teams, games = list(self.teams), []
        judged = teams[:1] if len(teams) == 2 else teams
        for censuses, *scores in zip(self.material, *map(self.scores, judged), strict=True):
            rows = []
            for team, score in zip(judged, scores, strict=True):
                for census in censuses:
                    theirs = [sum(census[other, kind] for other in teams if other != team) for kind in kinds]
                    leads = [census[team, kind] - n / (len(teams) - 1) for kind, n in zip(kinds, theirs, strict=True)]
                    rows.append(([*leads, *(float(team == each) for each in judged)], score))
            games.append(rows)
        return games
