"""What every travel and every capture has in common. A move is a travel with its captures."""

from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

from varengine.core.routes import Route
from varengine.core.tree import Expr
from varengine.core.world import World
from varengine.expressions.scope import Scope
from varengine.expressions.statements import EFFECT_LIST, Effect
from varengine.expressions.syntax import CELLS, CONDITION, PIECES, Expression
from varengine.geometry.grid import Grid
from varengine.geometry.lines import Line
from varengine.primitives.walk import Candidate, Frame, Walk
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Section, Spec, key, with_keys
from varengine.syntax.shapes import FLAG, NAME, RANGE, Bounds, Later, Many, Shape, Word

# The definition layer fills these in, since it knows every primitive.
SHAPES: "dict[str, Shape[object]]" = {}


def _later(name: str, words: str) -> "Later[Any]":
    return Later(words, lambda: SHAPES[name])


@with_keys
class Capture(Spec):
    word: ClassVar[str]
    help: ClassVar[str]
    mark: ClassVar[int]
    style: ClassVar[str] = "move"
    lands: ClassVar[bool] = False  # it deals with a piece on the cell reached
    passes: ClassVar[bool] = False  # it deals with pieces on the way

    prey: Expression | None = key(PIECES, None, "Whom it takes. Kinds alone mean the enemy's.", "not royal")
    if_: Expression | None = key(CONDITION, None, "A condition on each `victim`.", "victim.rank < 8")

    @property
    def blockable(self) -> bool:
        """Whether a newcomer can only ever stop it, and never bring a new piece within its reach."""
        return self.lands or self.passes

    def default_prey(self, world: World) -> frozenset[int]:
        return frozenset(world.kind_numbers)

    def most(self, world: World, route: Route) -> int:
        """The most victims of one trip."""
        return 1

    def spots(self, grid: Grid, line: Line) -> Iterable[int] | None:
        """Every cell on which a trip along a line could take. None means anywhere."""
        return [step.cell for step in line.steps if step.stop]

    def take(self, candidate: Candidate) -> None:
        """Name the victims, through `trip`."""


@with_keys
class Again(Spec):
    moves: "tuple[Travel, ...]" = key(
        Many(_later("move", "a move")),
        (),
        "The moves of later legs, which keep this move's `then`, `require`, `allow` and `name`."
        " By default, all the piece's moves that have `again`.",
        "{step: any}",
    )
    if_: Expression | None = key(
        CONDITION,
        None,
        "A condition on each later leg. `previous` is the heading of the one before.",
        "heading != previous",
    )
    must: bool = key(FLAG, False, "The move goes on while it can.", "true")
    victims: str = key(
        Word("go", "stay"), "go", "Whether victims leave at once, or block the way until the move ends.", "stay"
    )
    legs: Bounds | None = key(RANGE, None, "How many legs a move has.", "2")


@with_keys
class Travel(Spec):
    word: ClassVar[str]
    help: ClassVar[str]
    style: ClassVar[str] = "move"
    mark: ClassVar[int] = 0
    on_board: ClassVar[bool] = True  # a piece on the board makes it
    takes_by_default: ClassVar[bool] = True
    slides: ClassVar[bool] = False  # a capture may open its way past a piece
    blockable: ClassVar[bool] = True  # a newcomer on its line can only ever stop it
    lendable: ClassVar[bool] = True
    picks_targets: ClassVar[bool] = False  # it reads `to` itself, and its lines do not end where it does

    capture: tuple[Capture, ...] | None = key(
        _later("captures", "captures"),
        None,
        "How it takes: `replace` unless given. All of a list apply.",
        "[advance, withdraw]",
    )
    prey: Expression | None = key(PIECES, None, "Whom its captures take. Kinds alone mean the enemy's.", "not royal")
    only: str = key(Word("move", "capture"), "", "It never takes, or it must take.", "capture")
    from_: Expression | None = key(CELLS, None, "Where it may start.", "rank 2")
    to: Expression | None = key(CELLS, None, "Where it may end.", "not rim")
    within: Expression | None = key(CELLS, None, "Cells that it may never leave.", "ranks 1-4")
    if_: Expression | None = key(CONDITION, None, "A condition on the move and the position.", "count(victims) < 2")
    require: Expression | None = key(
        CONDITION, None, "Like `if`, but it may ask about other moves and the outcome.", "not observes(to, from)"
    )
    allow: Expression | None = key(
        CONDITION, None, "A condition that may ask about check. A move that fails it still threatens.", "not in_check"
    )
    then: tuple[Effect, ...] = key(EFFECT_LIST, (), "Effects of the move.", "remove(mover)")
    while_: str = key(Word("free", "frozen"), "free", "A move `while: frozen` exists only then.", "frozen")
    again: Again | None = key(
        Section(Again, "`again`"), None, "After this move the piece may go on, as part of the same turn.", "{legs: 2}"
    )
    faced: bool = key(FLAG, False, "For this move, forward is the way of the piece's `facing`.", "true")
    passable: bool = key(FLAG, False, "The cells that it passes are open to capture by `passing`.", "true")
    distinct: str = key(
        Word("outcome", "path"), "outcome", "Whether two routes with one outcome are two moves.", "path"
    )
    name: Scalar | None = key(NAME, None, "A name, for messages and as a truth in expressions.", "charge")

    def declare(self, world: World) -> None:
        """Add any state that it needs."""

    def lines(self, frame: Frame, origin: int) -> Iterable[Line]:
        """Its lines from a cell."""
        return ()

    def outline(self, frame: Frame) -> Hashable:
        """Equal for travels and frames whose lines are equal, so that those are laid once."""
        return (self, frame.side)

    def walk(self, walk: Walk) -> None:
        """Write the code that finds where it arrives and what it meets."""
        walk.slide()

    def allowed(self, scope: Scope) -> Expr | None:
        """A condition of its own, asked with `allow`."""
        return None

    def written(self) -> str:
        """The style in which notation writes it."""
        return self.style
