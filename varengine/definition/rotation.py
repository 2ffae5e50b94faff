"""Writes out `rotate`: a piece's directions follow its `facing`, and a choice changes that."""

from dataclasses import replace

from varengine.core.world import FACING
from varengine.diagnostics import Span, fault
from varengine.expressions.statements import Effect
from varengine.expressions.syntax import Expression
from varengine.primitives.base import Travel
from varengine.primitives.travels.stay import Stay
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Spec, key, with_keys
from varengine.syntax.shapes import Many, Number, Word

_DEGREES = Many(Number(-180, 180))


@with_keys
class Rotation(Spec):
    yaw: tuple[int, ...] = key(_DEGREES, (), "Degrees by which it may turn clockwise. 0 keeps its facing.", "[90, -90]")
    pitch: tuple[int, ...] = key(_DEGREES, (), "On a cube, degrees by which it may turn from forward towards up.", "90")
    within: int = key(Number(1, 180), 180, "It never faces more than so many degrees from forward.", "45")
    when: tuple[str, ...] = key(
        Many(Word("instead", "after")),
        ("instead",),
        "`instead` of a move, which is the default; `after` every move; or both.",
        "after",
    )

    def check(self) -> None:
        if not self.yaw and not self.pitch:
            raise fault("missing-key", "`rotate` needs `yaw` or `pitch`", self.span, "for example `rotate: 90`")
        if not self.when:
            raise fault("empty-value", "`when` needs `instead` or `after`", self.where("when"))

    def applied(self, moves: tuple[Travel, ...]) -> tuple[Travel, ...]:
        """A piece's moves, once it rotates."""
        after = (self._choice(standing=False),) * ("after" in self.when)
        instead = Stay(span=self.span, stay=True, then=(self._choice(standing=True),))
        return (*(_faced(move, after) for move in moves), *(instead,) * ("instead" in self.when))

    def _choice(self, *, standing: bool) -> Effect:
        now = f"mover.{FACING}"
        turns = [*(f"turn({now}, {degrees})" for degrees in self.yaw), *(f"pitch({now}, {d})" for d in self.pitch)]
        tests = [f"way != {now}"] * standing + [f"angle(way, (0, 1)) <= {self.within}"] * (self.within < 180)
        options = f"{{{', '.join(turns)}}}"
        if tests:
            options = f"{{way for way in {options} if {' and '.join(tests)}}}"
        return Turning(
            span=self.span,
            rotation=self,
            choose=written(f"way in {options}", self.span),
            set={Scalar(now, self.span): written("way", self.span)},
        )


@with_keys
class Turning(Effect):
    """The effect that a `rotate` stands for."""

    rotation: Rotation


def written(text: str, span: Span) -> Expression:
    return Expression(Scalar(text, span))


def _faced(move: Travel, then: tuple[Effect, ...]) -> Travel:
    if not move.lendable:
        return move
    again = move.again and replace(move.again, moves=tuple(_faced(leg, then) for leg in move.again.moves))
    return replace(move, faced=True, then=(*move.then, *then), again=again)
