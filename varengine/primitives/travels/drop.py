from varengine.core.allocation import add_hands
from varengine.core.layout import KIND
from varengine.core.tree import TRUE, load, ne
from varengine.core.world import World
from varengine.expressions import groups
from varengine.expressions.effects import become
from varengine.expressions.library.moves import move_flag
from varengine.expressions.lower import group
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import KINDS, Expression
from varengine.expressions.values import cell
from varengine.geometry.lattice import ZERO
from varengine.geometry.lines import Line, LineStep
from varengine.primitives.base import Travel
from varengine.primitives.walk import Frame, Walk
from varengine.syntax.sections import key, required, with_keys
from varengine.syntax.shapes import FLAG


@with_keys
class Drop(Travel):
    word = style = "drop"
    help = "A piece goes from the hand to an empty cell."
    move_flag = move_flag("drops", "Whether it is a `drop`.")
    on_board = takes_by_default = imitable = False

    drop: bool = required(FLAG, "Always `true`.", "true")
    as_: Expression | None = key(KINDS, None, "The player may also let it arrive as one of these kinds.", "kinds")

    def declare(self, world: World) -> World:
        return add_hands(world)

    def lines(self, frame: Frame, origin: int) -> list[Line]:
        cells = range(1, frame.grid.per_copy + 1) if self.drop else ()
        return [Line(0, (LineStep(cell, ZERO, length=0, stop=True, ahead=0),)) for cell in cells]

    def walk(self, walk: Walk) -> None:
        with walk.code.when(load("state", walk.scope.lookups.hand_slot(walk.scope.us, walk.mover_value & KIND))):
            walk.slide()

    def built_in_effects(self, scope: Scope) -> None:
        if self.as_:
            assert scope.move and scope.chooser
            target, held = groups.single(scope, cell(scope.move.target)), scope.move.mover.kind
            others = groups.where(scope, group(scope, self.as_, "kind"), lambda kind: ne(groups.identity(kind), held))
            scope.chooser(scope, others, TRUE, lambda kind: become(scope, target, groups.identity(kind)))
