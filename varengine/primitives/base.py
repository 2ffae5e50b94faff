"""What every travel and every capture has in common. A move is a travel with its captures."""

from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

from varengine.core.capture_area import CaptureArea
from varengine.core.descriptions import CastlingRule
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
    """A subclass needs `word`, `help`, `mark` and `take`. The defaults of the rest are slow at worst, never wrong.

    Unless it `lands` or `passes`, `take` runs once for each cell that the piece arrives on.
    """

    word: ClassVar[str]
    help: ClassVar[str]
    mark: ClassVar[str]  # from `mark()`: the truth that such a move has in expressions
    style: ClassVar[str] = "move"
    lands: ClassVar[bool] = False  # it deals with a piece on the cell reached
    passes: ClassVar[bool] = False  # it deals with pieces on the way
    en_passant: ClassVar[bool] = False

    prey: Expression | None = key(PIECES, None, "Whom it takes. Kinds alone mean the enemy's.", "not royal")
    if_: Expression | None = key(CONDITION, None, "A condition on each `victim`.", "victim.rank < 8")

    @property
    def blockable(self) -> bool:
        """Whether a piece that arrives on an empty cell can only stop this capture, and never make it possible."""
        return self.lands or self.passes

    def default_prey(self, world: World) -> frozenset[int]:
        return frozenset(world.kind_numbers)

    def max_victims(self, world: World, route: Route) -> int:
        """The most pieces that it can take in one leg of a move."""
        return 1 if self.lands else world.grid.count

    def area(self, grid: Grid) -> CaptureArea | None:
        """The cells on which it could ever take, which speeds up the check test. None means anywhere."""
        return None

    def take(self, candidate: Candidate) -> None:
        """Write the code that finds the victims, and hand each one's cell to `candidate.take`."""
        raise NotImplementedError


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
    mark: ClassVar[str] = ""
    on_board: ClassVar[bool] = True  # a piece on the board makes it
    takes_by_default: ClassVar[bool] = True
    slides: ClassVar[bool] = False  # a capture may open its way past a piece
    blockable: ClassVar[bool] = False  # a piece that arrives on its line can only ever stop it
    imitable: ClassVar[bool] = True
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

    def declare(self, world: World) -> World:
        """The world with any state that this travel needs."""
        return world

    def castling(self, scope: Scope) -> CastlingRule | None:
        return None

    @property
    def max_jumped(self) -> int | None:
        """The most pieces that it can pass over, if it has such a limit."""
        return None

    def lines(self, frame: Frame, origin: int) -> Iterable[Line]:
        """Its lines from a cell."""
        return ()

    def lines_key(self, frame: Frame) -> Hashable:
        """Equal for travels and frames whose lines are equal, so that those are laid once."""
        return (self, frame.side)

    def walk(self, walk: Walk) -> None:
        """Write the code that finds where it arrives and what it meets."""
        walk.slide()

    def allowed(self, scope: Scope) -> Expr | None:
        """A condition of its own, asked with `allow`."""
        return None

    def notation_style(self) -> str:
        """The style in which notation writes it."""
        return self.style
