"""The space that cells sit in: its directions, symmetries and angles."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import permutations, product
from typing import TypeAlias

Vector: TypeAlias = tuple[int, int, int]

ZERO: Vector = (0, 0, 0)
_SPAN = 128  # the base in which `pack` writes a vector; each part must be from -64 to 63

# What each word means to a player who faces up the board.
POINTERS: dict[str, tuple[Vector, ...]] = {
    "forward": ((0, 1, 0),),
    "backward": ((0, -1, 0),),
    "left": ((-1, 0, 0),),
    "right": ((1, 0, 0),),
    "sideways": ((-1, 0, 0), (1, 0, 0)),
    "vertical": ((0, 1, 0), (0, -1, 0)),
}


def add(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def scale(a: Vector, factor: int) -> Vector:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def unit(a: Vector) -> Vector:
    """The shortest vector that points the same way."""
    size = math.gcd(*a) or 1
    return (a[0] // size, a[1] // size, a[2] // size)


def pack(a: Vector) -> int:
    """Encode a vector as one integer. Adding or scaling the integers adds or scales the vectors."""
    return a[0] + _SPAN * (a[1] + _SPAN * a[2])


def unpack(number: int) -> Vector:
    half = _SPAN // 2
    number += pack((half, half, half))
    return (number % _SPAN - half, number // _SPAN % _SPAN - half, number // _SPAN**2 - half)


class Lattice:
    """Squares in a plane."""

    name = "squares"
    dimensions = 2
    colours = 2
    pointers = POINTERS
    advance: Vector = (0, 1, 0)  # how much a step along each axis goes forward

    def place(self, vector: Vector) -> tuple[float, float, float]:
        """Return the vector in Cartesian coordinates."""
        return vector

    def images(self, vector: Vector) -> list[Vector]:
        """All the reflections and rotations of a vector."""
        flat = ZERO[self.dimensions :]
        found = {
            (*(part * sign for part, sign in zip(order, signs, strict=True)), *flat)
            for order in permutations(vector[: self.dimensions])
            for signs in product((1, -1), repeat=self.dimensions)
        }
        return sorted((x, y, z) for x, y, z in found)

    @cached_property
    def families(self) -> dict[str, list[Vector]]:
        """The named sets of directions."""
        named = {"orthogonal": self.images((1, 0, 0)), "diagonal": self.images((1, 1, 0))}
        if self.dimensions == 3:
            named["triagonal"] = self.images((1, 1, 1))
        return {**named, "any": [vector for vectors in named.values() for vector in vectors]}

    @property
    def neighbours(self) -> list[Vector]:
        """The directions to the cells that touch a cell."""
        return self.families["any"]

    def quarter(self, vector: Vector, turns: int) -> Vector:
        """The vector after so many quarter turns clockwise."""
        for _ in range(turns % 4):
            vector = (vector[1], -vector[0], vector[2])
        return vector

    @cached_property
    def least_turn(self) -> int:
        """The degrees between one of a king's flat directions and the next."""
        flat = [vector for vector in self.families["any"] if vector[2] == 0]
        return 360 // len(flat)

    def _beside(self, facing: Vector) -> Vector:
        """What the x axis becomes when the y axis becomes `facing`."""
        return (facing[1], -facing[0], 0) if facing[0] or facing[1] else (1, 0, 0)

    def faced(self, vector: Vector, facing: Vector) -> Vector:
        """Return `vector` as it is for a piece that faces `facing` instead of forward.

        A turn by half the lattice's angle also rescales: orthogonals become diagonals, and a knight's leap a camel's.
        """
        beside = self._beside(facing)
        (a, b, _), (x, y, z) = beside, facing
        above = unit((b * z, -a * z, a * y - b * x))  # the cross product of `beside` and `facing`
        turned = add(add(scale(beside, vector[0]), scale(facing, vector[1])), scale(above, vector[2]))
        return scale(unit(turned), math.gcd(*vector))

    def angle(self, a: Vector, b: Vector) -> float:
        """The angle between two vectors, in degrees from 0 to 180."""
        p, q = self.place(a), self.place(b)
        cosine = sum(x * y for x, y in zip(p, q, strict=True)) / (math.hypot(*p) * math.hypot(*q))
        return round(math.degrees(math.acos(max(-1.0, min(1.0, cosine)))), 3)

    def bearing(self, a: Vector, b: Vector) -> float:
        """The clockwise turn from `a` to `b` as seen from above, in degrees from 0 up to 360."""
        p, q = self.place(a), self.place(b)
        return round(math.degrees(math.atan2(p[1], p[0]) - math.atan2(q[1], q[0])), 3) % 360

    def towards(self, vectors: Iterable[Vector], words: Iterable[str]) -> list[Vector]:
        """Return the vectors that are less than 90 degrees from each word's direction, such as `forward`."""
        wanted = [self.pointers[word] for word in words]

        def is_near(vector: Vector, directions: tuple[Vector, ...]) -> bool:
            return any(self.angle(vector, direction) < 90 for direction in directions)

        return [vector for vector in vectors if all(is_near(vector, directions) for directions in wanted)]

    def phrase(self, words: list[str]) -> list[Vector]:
        """The directions of a phrase such as `diagonal`, `forward`, `forward left` or `forward diagonal`."""
        pointers = [word for word in words if word in self.pointers]
        if named := [vector for word in words if word in self.families for vector in self.families[word]]:
            return self.towards(named, pointers)
        sums = [ZERO]
        for word in pointers:
            sums = [add(total, way) for total in sums for way in self.pointers[word]]
        return [vector for vector in dict.fromkeys(sums) if vector != ZERO]


class Cubes(Lattice):
    """Levels of squares, one above another."""

    name = "cubes"
    dimensions = 3
    pointers = POINTERS | {"up": ((0, 0, 1),), "down": ((0, 0, -1),)}


class Hexagons(Lattice):
    """Hexagons in upright files. The y axis points forward, and the x axis 60 degrees to its right.

    So (0, 1) is orthogonal, (1, 1) diagonal and (1, 2) a knight's leap, as on squares.
    """

    name = "hexagons"
    colours = 3
    pointers = POINTERS | {"left": ((-2, 1, 0),), "right": ((2, -1, 0),), "sideways": ((-2, 1, 0), (2, -1, 0))}
    advance = (1, 2, 0)

    def place(self, vector: Vector) -> tuple[float, float, float]:
        return (vector[0] * math.sqrt(3) / 2, vector[1] + vector[0] / 2, 0)

    def images(self, vector: Vector) -> list[Vector]:
        axes = (vector[0], vector[1], -vector[0] - vector[1])
        return sorted({(x * sign, y * sign, 0) for x, y, _ in permutations(axes) for sign in (1, -1)})

    @property
    def neighbours(self) -> list[Vector]:
        return self.families["orthogonal"]

    def quarter(self, vector: Vector, turns: int) -> Vector:
        """Only half turns take hexagons to hexagons."""
        return scale(vector, -1) if turns % 4 else vector

    def _beside(self, facing: Vector) -> Vector:
        return (facing[0] + facing[1], -facing[0], 0)

    def phrase(self, words: list[str]) -> list[Vector]:
        """Two pointers, such as `forward left`, mean the neighbour between them."""
        if len(words) > 1 and all(word in self.pointers for word in words):
            return self.towards(self.neighbours, words)
        return super().phrase(words)
