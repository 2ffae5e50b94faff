"""The castling and en passant fields of a FEN."""

import re
from collections.abc import MutableSequence, Sequence
from functools import cached_property

from varengine.core.layout import KIND
from varengine.core.program import Program
from varengine.diagnostics import FenError
from varengine.geometry.lattice import pack
from varengine.notation.words import read_value, write_value
from varengine.primitives.travels.castle import RIGHT


class Castling:
    """`K` and `Q` are the outermost partners towards the last and the first file. A file letter names any other."""

    def __init__(self, program: Program, *, shuffled: bool) -> None:
        self.world = world = program.world
        self.move_types = [move_type for move_type in program.move_types if move_type.partners]
        self.by_file = any(move_type.style == "castle_onto" for move_type in self.move_types)
        self.anywhere = shuffled or self.by_file
        self.bit = world.states[RIGHT].mask if RIGHT in world.states else 0

    def wing(self, side: int, leader: int, partner: int) -> str:
        view, points = self.world.view(side), self.world.tables["point"]
        last_file = (1, 0, 0) if view.mirrored and view.quarters == 2 else self.world.grid.direction(view, (1, 0, 0))
        return "K" if (points[partner] - points[leader]) * pack(last_file) > 0 else "Q"

    def _pairs(self, position: Sequence[int], side: int) -> list[tuple[int, int]]:
        """Each leader and partner that stand where they could have the right, from the inside out."""
        world = self.world

        def stands(cell: int, kinds: frozenset[int]) -> bool:
            piece = position[cell]
            at_home = self.anywhere or (world.start[cell] ^ piece) & (KIND | world.owners) == 0
            return world.owner(piece) == side and piece & KIND in kinds and at_home

        return [
            (origin, step.cell)
            for move_type in self.move_types
            for origin in world.grid.cells
            if move_type.route and stands(origin, frozenset({move_type.kind}))
            for _, line in move_type.route.numbered(side, origin)
            for step in line.steps
            if stands(step.cell, move_type.partners)
        ]

    def grant_all(self, position: MutableSequence[int]) -> None:
        for side in self.world.players:
            for cell in {cell for pair in self._pairs(position, side) for cell in pair}:
                position[cell] |= self.bit

    def read(self, text: str, position: MutableSequence[int]) -> None:
        world = self.world
        if not text.strip("-"):
            return
        if not self.move_types:
            raise FenError(f"the castling field is `{text[:20]}`, but this game has no castling")
        for token in re.findall(r"[=^&%]?[^-]", text):
            letter = token[-1]
            sides = [
                s
                for s in world.players
                if (world.sides[s].prefix, world.sides[s].upper) == (token[:-1], letter.isupper())
            ]
            pairs = [
                pair
                for side in sides
                for pair in self._pairs(position, side)
                if letter.upper()
                == (self.wing(side, *pair) if letter in "KQkq" else world.grid.file_name(pair[1]).upper())
            ]
            if not pairs:
                raise FenError(
                    f"the castling field has `{token}`, but no two pieces stand where they could have that right"
                )
            for cell in pairs[-1]:
                position[cell] |= self.bit

    def write(self, position: Sequence[int]) -> str:
        world, tokens = self.world, []
        for side in world.players:
            pairs = self._pairs(position, side) if self.move_types else []
            outermost = {self.wing(side, *pair): pair for pair in pairs}
            for pair in sorted(set(pairs), key=lambda pair: self.wing(side, *pair)):
                if position[pair[0]] & position[pair[1]] & self.bit:
                    wing = self.wing(side, *pair)
                    letter = (
                        wing if outermost[wing] == pair and not self.by_file else world.grid.file_name(pair[1]).upper()
                    )
                    tokens.append(world.sides[side].prefix + (letter if world.sides[side].upper else letter.lower()))
        return "".join(tokens) or "-"


class EnPassant:
    """The cells that each passer has crossed, as `e3` or `e3e4`. The passer's own cell follows if it is in doubt."""

    def __init__(self, program: Program) -> None:
        self.world = program.world
        self.passes_empty_cells = program.passes_empty_cells
        self.routes = {move_type.route for move_type in program.move_types if move_type.passable and move_type.route}

    @cached_property
    def _moves(self) -> list[tuple[int, int, frozenset[int], int]]:
        """The side, node, crossed cells and target of every passable move."""
        return [
            (side, first + index, frozenset(step.cell for step in line.steps[:index]), line.steps[index].cell)
            for route in sorted(self.routes, key=lambda route: route.table)
            for side in self.world.players
            for origin in self.world.grid.cells
            for first, line in route.numbered(side, origin)
            for index in range(1, len(line.steps))
            if line.steps[index].stop
        ]

    def _fitting(self, cells: set[int | None], position: Sequence[int]) -> list[tuple[int, int]]:
        world = self.world
        sides = [side for side in world.players if len(world.players) != 2 or side != position[world.turn]]
        fits = {
            (side, crossed, target): step
            for side, step, crossed, target in self._moves
            if side in sides and cells - {target} <= crossed and cells != {target}
            if position[target] & world.movable(side) and position[target] & KIND in world.passable
            if not (self.passes_empty_cells and any(position[cell] for cell in crossed))
        }
        exact = {key: step for key, step in fits.items() if cells - {key[2]} == key[1]}
        exact = {key: step for key, step in exact.items() if key[2] in cells} or exact
        return [(key[0], step) for key, step in (exact or fits).items()]

    def read(self, text: str, position: MutableSequence[int]) -> None:
        if text != "-" and not self.routes:
            raise FenError(f"the en passant field is `{text[:20]}`, but this game has no en passant")
        for group in text.split(",") if text != "-" else ():
            names = re.findall(r"[^0-9]*[0-9]*'*", group)[:-1]
            fits = self._fitting({read_value(self.world, "cell", name) for name in names}, position) if names else []
            if len(fits) != 1:
                cause = (
                    "several pieces could have passed there; add the passer's cell"
                    if fits
                    else "no piece can just have passed there"
                )
                raise FenError(f"the en passant field has `{group[:20]}`, but {cause}")
            position[self.world.en_passant + fits[0][0]] = fits[0][1]

    def write(self, position: Sequence[int]) -> str:
        world, groups = self.world, []
        for step in (position[world.en_passant + side] for side in world.players if world.en_passant):
            if step:
                *cells, target = world.tables["step_cell"][world.tables["step_start"][step] : step + 1]
                cells += [target] * (len(self._fitting(set(cells), position)) != 1)
                groups.append("".join(write_value(world, "cell", cell) for cell in cells))
        return ",".join(groups) or "-"
