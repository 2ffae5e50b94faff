"""What `settle` reads, so that the safety test can tell which moves might set it off."""

from varengine.analysis import calls
from varengine.analysis.move_types import MAX_NODES_READ
from varengine.analysis.reader import CodeReader, Given
from varengine.analysis.summary import BOARD, Summary
from varengine.analysis.tracking import reads_only_directly, tracked
from varengine.core import tree
from varengine.core.facts import PLACE_MATTERS, PRESENCE_MATTERS, SettleInputs
from varengine.core.layout import ROYAL
from varengine.core.tree import Assign, Const, Expr, Function, Load, Op, Scan, Var, call, descendants, known, load

HOOK = "settle_once"


def settle_inputs(reader: CodeReader, settle: Summary) -> SettleInputs | None:
    """The pieces that its loops over the board can act on, or None if it reads in a way that cannot be tracked."""
    world = reader.world
    if not reads_only_directly(settle) or not settle.reads <= {*reader.parts, *calls.SCRATCH}:
        return None
    scans = [scan for scan, acts in settle.scans.items() if acts]
    if any(scan.array != BOARD for scan in scans):
        return None
    readings = len(scans) * (len(world.kinds) + world.grid.count * len(world.players))
    affordable = readings * reader.size(HOOK) <= MAX_NODES_READ // 20
    kinds, cells = [0] * len(world.kinds), [0] * (world.grid.count + 1)

    def acts(given: Given, us: int | None = None) -> bool:
        assert given.scan
        return not affordable or reader.summary(HOOK, us, given=given).scans.get(given.scan, False)

    for scan in scans:
        how = PRESENCE_MATTERS if _only_counts(scan) else PRESENCE_MATTERS | PLACE_MATTERS
        for kind in world.royal_kinds if known(scan.mask) == ROYAL else world.kind_numbers:
            if acts(Given(scan=scan, kind=kind)):
                kinds[kind] |= how
        for cell in world.grid.cells:
            if not cells[cell]:
                cells[cell] = any(acts(Given(scan=scan, cell=cell), us) for us in world.players)
    return SettleInputs(tuple(kinds), tuple(map(int, cells)))


def _only_counts(scan: Scan) -> bool:
    """Whether a loop only counts pieces, or looks for one, by their values. Where they stand is then no matter."""
    nodes = list(descendants(scan.body))
    loads = [node for node in nodes if isinstance(node, Load) and node.array == BOARD]
    if nodes.count(scan.index) != len(loads) or any(each.index is not scan.index for each in loads):
        return False
    if not all(isinstance(node, Var | Const | Op | Load | tree.Cond | tree.If | Assign | tree.Exit) for node in nodes):
        return False
    # Apart from the piece's value, it may assign one variable, in one place.
    assignments = [node for node in nodes if isinstance(node, Assign) and node.value not in loads]
    pieces = [node.var for node in nodes if isinstance(node, Assign) and node.value in loads]
    if pieces and (len(pieces) > 1 or not _starts_with_assignment(scan, pieces[0])):
        return False
    match assignments:
        case [Assign(total, Const())]:
            return total not in nodes
        case [Assign(total, Op("+", left, _))] if left is total:
            return nodes.count(total) == 1 and not any(isinstance(node, tree.Exit) for node in nodes)
    return False


def _starts_with_assignment(scan: Scan, var: Var) -> bool:
    """Whether a variable is the loop's own name for the piece, and so carries nothing from one round to the next."""
    return isinstance(scan.body[0], Assign) and scan.body[0].var is var


def tracked_settle(function: Function) -> Function:
    """The hook that collects the cells that it reads. `SettleInputs` stands for the pieces that a scan visits."""
    visited = {node.index for node in descendants(function.body) if isinstance(node, Scan)}

    def read(cell: Expr) -> Expr:
        return load(BOARD, cell) if cell in visited else call("read_cell_for_settle", cell)

    return Function(function.params, tracked(function.body, read))
