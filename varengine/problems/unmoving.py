"""Guesses at the position before the last move. It may guess too much: each guess is then played forward."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from varengine.core.layout import KIND
from varengine.game.variant import Variant
from varengine.geometry.lines import Line
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.pieces import borrowers
from varengine.primitives.captures.passing import Passing
from varengine.primitives.travels.castle import Castle
from varengine.primitives.travels.hop import Hop
from varengine.primitives.travels.slide import Slide
from varengine.problems.inversion import additions
from varengine.problems.proofs import most_victims
from varengine.problems.roads import Post, Roads, distances

Position: TypeAlias = "array[int]"
Victims: TypeAlias = tuple[tuple[int, int], ...]  # the cell and piece of each victim


class Guess(NamedTuple):
    position: bytes
    origin: int
    target: int


class Unmover:
    """For the moves of one side. Raises `Error` if the game's moves cannot be taken back."""

    def __init__(self, variant: Variant, side: int) -> None:
        self.variant, self.world, self.side = variant, variant._world, side
        self.added = additions(variant)
        self.roads = [Roads(variant, each) for each in self.world.players]
        context = variant._lowered.context
        self.move_rules = [move_rule for move_rules in context.move_rules.values() for move_rule in move_rules]
        self.most = {move_rule: self._most_victims(move_rule) for move_rule in self.move_rules}
        # Kinds that the set-up lacks, or that borrow moves, may have stood anywhere.
        roaming = set(self.world.kind_numbers) - {piece & KIND for piece in self.world.start}
        roaming |= {k for rule, _ in borrowers(context) for k in rule.kinds if not self.roads[0].promotions[k]}
        anywhere = set(product(roaming, self.world.grid.cells))
        self.habitats = [self._habitat(self.world.start, each, anywhere) for each in range(self.world.nobody)]
        self.sliding = {
            move_rule for move_rule in self.move_rules if isinstance(move_rule.travel, Slide)
        }  # those that any piece blocks
        # By target: the kind that moves, its origin, its way, and its line as far as it goes.
        self.candidates: dict[int, list[tuple[int, int, MoveRule, Line]]] = defaultdict(list)
        for move_rule in (move_rule for move_rule in self.move_rules if not isinstance(move_rule.travel, Castle)):
            for start, line in self._lines(move_rule):
                movers = {(move_rule.kind, start)}
                for rule, spec in borrowers(context):
                    kinds = rule.kinds if spec.kinds else rule.kinds & {move_rule.kind}
                    movers.update(product(kinds, self.world.grid.cells if spec.from_ else [start]))
                self.candidates[line.steps[-1].cell] += [(kind, origin, move_rule, line) for kind, origin in movers]
        self.castlings = [
            (move_rule, *cells) for move_rule in self.move_rules for cells in self.roads[side].castlings(move_rule)
        ]

    def _most_victims(self, move_rule: MoveRule) -> int:
        most = most_victims(self.variant, move_rule)
        if isinstance(move_rule.travel, Hop) and all(
            capture_rule.capture.passes for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
        ):
            return min(most, move_rule.travel.hurdles)
        return most

    def _lines(self, move_rule: MoveRule) -> Iterator[tuple[int, Line]]:
        for start in self.world.grid.cells:
            for _, line in move_rule.route.numbered(self.side, start):
                for end, step in enumerate(line.steps, 1):
                    if step.stop:
                        passed = (each._replace(stop=False) for each in line.steps[: end - 1])
                        yield start, Line(line.behind, (*passed, step))

    def guesses(self, position: Sequence[int]) -> Iterator[Guess]:
        """The same guess may come several times."""
        mine = copy(self)  # threads share the tables, but not the habitats
        mine.habitats = [self._habitat(position, side, known) for side, known in enumerate(self.habitats)]
        return mine._guesses(position)

    def _guesses(self, position: Sequence[int]) -> Iterator[Guess]:
        world, added = self.world, self.added
        filled = [cell for cell in world.grid.cells if position[cell]]
        most = added.anywhere + added.per_victim * max(self.most.values(), default=0)
        # With more than two players, the rights to take the others' pieces en passant last.
        lapsed = [side for side in world.players if world.en_passant and (side == self.side or len(world.players) == 2)]
        for count in range(most + 1):
            for cells in combinations(filled, count):
                bare = array("i", position)
                bare[world.turn] = self.side
                for slot in (*cells, *(world.en_passant + side for side in lapsed)):
                    bare[slot] = 0
                yield from self._castlings(bare) if count <= added.anywhere else ()
                yield from self._moves(bare, count - added.anywhere)

    def _habitat(self, cells: Sequence[int], side: int, known: set[Post]) -> set[Post]:
        """`known`, and where a side's pieces can get to from these cells."""
        world, plays = self.world, side in self.world.players
        posts = {
            (cells[cell] & KIND, cell)
            for cell in world.grid.cells
            if cells[cell] & world.owners and (not plays or world.owner(cells[cell]) == side)
        }
        if posts <= known:
            return known
        found = [set(distances(roads.onward, posts)) for roads in self.roads if not plays or roads.side == side]
        return known | posts | found[0].intersection(*found[1:])

    def _placed(self, kind: int, side: int, cell: int) -> int:
        """A piece as a FEN would give it, or 0 if it cannot have stood there."""
        world, piece = self.world, self.world.piece(kind, side) & self.world.lasting_bits
        if (unmoved := world.states.get("unmoved")) and not (piece ^ world.start[cell]) & (KIND | world.owners):
            piece |= unmoved.mask
        return piece if (kind, cell) in self.habitats[side] else 0

    def _is_free(self, position: Position, cell: int) -> bool:
        return not position[cell] or self.added.vacated

    def _moves(self, bare: Position, owed: int) -> Iterator[Guess]:
        """`owed` additions have been cleared that only victims explain."""
        excess = self._excess(bare)
        fits: dict[tuple[int, ...], bool] = {}  # by the pieces that change
        for origin, target, move_rule, line, lifted in self._lifted(bare):
            for earlier, passer in self._passers(lifted, move_rule, target):
                for victims in self._hauls(earlier, move_rule, line, self.most[move_rule] - bool(passer)):
                    if (len(victims) + bool(passer)) * self.added.per_victim < owed:
                        continue
                    guess = earlier[:]
                    for cell, piece in victims:
                        guess[cell] = piece
                    pieces = (bare[target], bare[origin], lifted[origin], passer, *(piece for _, piece in victims))
                    if pieces not in fits:
                        fits[pieces] = not (victims or passer) or self._excess(guess) <= excess
                    if fits[pieces]:
                        yield Guess(guess.tobytes(), origin, target)

    def _lifted(self, bare: Position) -> Iterator[tuple[int, int, MoveRule, Line, Position]]:
        """Each origin, target, way and line, with the position in which the piece is back."""
        world, roads = self.world, self.roads[self.side]
        for target in (cell for cell in world.grid.cells if bare[cell] & world.movable(self.side)):
            for kind, origin, move_rule, line in self.candidates[target]:
                if origin == target or not self._is_free(bare, origin):
                    continue
                if move_rule in self.sliding and any(
                    bare[s.cell] and s.cell not in (origin, target) for s in line.steps
                ):
                    continue
                if bare[target] & KIND in roads.becomes(kind, origin, target):
                    lifted = bare[:]
                    lifted[target], lifted[origin] = 0, self._placed(kind, world.owner(bare[target]), origin)
                    if lifted[origin]:
                        yield origin, target, move_rule, line, lifted

    def _passers(self, lifted: Position, move_rule: MoveRule, target: int) -> Iterator[tuple[Position, int]]:
        """The position as it is, and with each piece that the move could have taken in passing."""
        yield lifted, 0
        world = self.world
        for capture_rule in (
            capture_rule for capture_rule in move_rule.captures if isinstance(capture_rule.capture, Passing)
        ):
            for side, step, crossed, cell in self.variant._fen.en_passant._moves:
                if side != self.side and target in crossed and not lifted[cell]:
                    for piece in self._prey(capture_rule.prey.enemies & world.passable, frozenset(), cell):
                        if piece & world.movable(side):
                            earlier = lifted[:]
                            earlier[cell], earlier[world.en_passant + side] = piece, step
                            yield earlier, piece

    def _prey(self, enemies: frozenset[int], friends: frozenset[int], cell: int) -> list[int]:
        world = self.world
        spared = world.royal_kinds if world.has_check else frozenset()
        pieces = (
            self._placed(kind, side, cell)
            for side in range(world.nobody)
            for kind in (enemies if world.owner_bit(side) & world.enemies(self.side) else friends) - spared
        )
        return list(filter(None, pieces))

    def _hauls(self, position: Position, move_rule: MoveRule, line: Line, most: int) -> Iterator[Victims]:
        options: dict[int, set[int]] = defaultdict(set)
        for capture_rule in (*move_rule.captures, *move_rule.imitated_captures):
            spots = (
                [line.steps[-1].cell]
                if capture_rule.capture.lands
                else capture_rule.capture.spots(self.world.grid, line)
            )
            for cell in (cell for cell in spots or () if not position[cell]):
                options[cell].update(self._prey(capture_rule.prey.enemies, capture_rule.prey.friends, cell))
        for count in range(min(most, len(options)) + 1):
            for cells in combinations(options, count):
                yield from product(*([(cell, piece) for piece in options[cell]] for cell in cells))

    def _excess(self, position: Position) -> int:
        """How many pieces the set-up cannot account for, if each of its promoting pieces may become anything."""
        world, excess = self.world, 0
        for side in world.players if not self.added.new_pieces else ():
            had, has = (
                Counter(piece & KIND for piece in cells[: world.grid.count + 1] if piece & world.owner_bit(side))
                for cells in (world.start, position)
            )
            promoting = {kind for kind in had if self.roads[side].promotions[kind]}
            excess += max(0, (has - had).total() - sum((had - has)[kind] for kind in promoting))
        return excess

    def _castlings(self, bare: Position) -> Iterator[Guess]:
        world, castling = self.world, self.variant._fen.castling
        for move_rule, origin, target, partner, end in self.castlings:
            if bare[target] & KIND == move_rule.kind and bare[target] & bare[end] & world.owner_bit(self.side):
                guess = bare[:]
                guess[target] = guess[end] = 0
                if self._is_free(guess, origin) and self._is_free(guess, partner):
                    guess[origin], guess[partner] = bare[target] | castling.bit, bare[end] | castling.bit
                    if (origin, partner) in castling._pairs(guess, self.side):
                        yield Guess(guess.tobytes(), origin, target)
