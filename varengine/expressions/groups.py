"""Builds and combines `Group`s. A set is lowered to loops and membership tests, and is never stored during play."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from itertools import accumulate

from varengine.core.layout import KIND, ROYAL, SET_BITS
from varengine.core.regions import NeighbourRegion
from varengine.core.tree import FALSE, TRUE, Const, Expr, Label, Operand, Var, all_of, any_of, eq, load, not_, register
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Group, Selector, StagedMove, StagedPiece, Value


def identity(value: Value) -> Expr:
    """The integer that identifies a single value: a piece's cell, a move's record, or an atom itself."""
    if isinstance(value, StagedPiece):
        return value.cell
    if isinstance(value, StagedMove):
        return value.record or Const(-1)
    assert isinstance(value, Atom)
    return value.expr


def piece_at(cell: Expr) -> StagedPiece:
    return StagedPiece(cell, load("board", cell))


def literal(scope: Scope, type: str, value: Callable[[int], int]) -> Atom:
    """A constant. `value` gives it for each side as `us`: `g1` is another cell for Black."""
    return Atom(type, scope.lookups.by_side(value, scope.us), tuple(map(value, range(scope.world.nobody + 1))))


def fixed(scope: Scope, item: str, rows: Sequence[frozenset[int]], side: Expr | None = None) -> Group:
    """A set that is known at load time. `rows` has its members for each side, and `side` or `us` picks the row."""
    world, us = scope.world, side or scope.us
    universe = {"cell": world.grid.count + 1, "kind": len(world.kinds), "side": world.nobody + 1}.get(item)

    def each(visit: Callable[[Value], None]) -> None:
        if all(len(row) == 1 for row in rows):
            visit(Atom(item, scope.code.let(scope.lookups.by_side(lambda viewer: min(rows[viewer]), us))))
            return
        members = [member for row in rows for member in sorted(row)] or [0]
        ends = list(accumulate(map(len, rows)))
        start = scope.lookups.by_side(lambda viewer: ends[viewer] - len(rows[viewer]), us)
        end = scope.lookups.by_side(lambda viewer: ends[viewer], us)
        with scope.code.counting(start, end, max_rounds=max(map(len, rows))) as index:
            visit(Atom(item, scope.code.let(scope.lookups.by_index(members, index))))

    def has(value: Value) -> Expr:
        if len(set(rows)) == 1 and len(rows[0]) == 1:
            return eq(identity(value), min(rows[0]))
        assert universe
        is_member = [[int(value in row) for value in range(universe)] for row in rows]
        return scope.lookups.by_side_and(is_member, us, identity(value))

    size = scope.lookups.by_side(lambda viewer: len(rows[viewer]), us)
    return Group(
        item,
        each,
        has if universe else None,
        None if side else tuple(rows),
        size,
        at_most_one=max(map(len, rows)) <= 1,
        never_empty=all(rows),
    )


def same_for_all(scope: Scope, item: str, members: Iterable[int]) -> Group:
    return fixed(scope, item, [frozenset(members)] * (scope.world.nobody + 1))


def by_cell(scope: Scope, cell: Expr, members: Callable[[int], Iterable[int]], item: str = "cell") -> Group:
    """A set that is looked up by a cell."""
    return by_index(scope, cell, [[], *(sorted(set(members(each)) - {0}) for each in scope.world.grid.cells)], item)


def by_index(scope: Scope, which: Expr, rows: list[list[int]], item: str) -> Group:
    """The set `rows[which]`."""
    starts = scope.vocabulary.pool.name_of([0, *accumulate(map(len, rows))])
    members = scope.vocabulary.pool.name_of([*(member for row in rows for member in row), 0])
    longest = max(map(len, rows))

    def each(visit: Callable[[Value], None]) -> None:
        key = scope.code.let(which)
        with scope.code.counting(load(starts, key), load(starts, key + 1), max_rounds=longest) as index:
            member = scope.code.let(load(members, index))
            with scope.code.region(NeighbourRegion(key, member, starts, members)) if item == "cell" else nullcontext():
                visit(Atom(item, member))

    return Group(item, each)


def _read_slot(slot: Expr) -> Expr:
    return load("state", slot)


def of_bits(scope: Scope, item: str, slot: Expr, size: int, read: Callable[[Expr], Expr] = _read_slot) -> Group:
    """A set of numbers below `size`, stored as a bit set in the position from `slot` on. `read` gets a slot's value."""

    def has(value: Value) -> Expr:
        word, bit = bit_of(scope, identity(value), size)
        return read(slot + word) & bit

    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.counting(1, size) as member, scope.code.when(has(Atom(item, member))):
            visit(Atom(item, member))

    return Group(item, each, has)


def bit_of(scope: Scope, member: Expr, size: int) -> tuple[Expr, Expr]:
    """A member's word and mask in a bit set. Member 0 is `none`, and has the mask 0."""
    lookup = scope.lookups.by_index
    word = lookup([n // SET_BITS for n in range(size)], member)
    return word, lookup([0, *(1 << n % SET_BITS for n in range(1, size))], member)


def pieces(scope: Scope, mask: Operand, test: Callable[[Expr], Expr] = lambda piece: TRUE) -> Group:
    """The pieces on the board whose values have a bit of `mask` and pass a test."""

    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.scanning("board", scope.world.grid.count, mask) as cell:
            value = scope.code.let(load("board", cell))
            with scope.code.when(test(value)):
                visit(StagedPiece(cell, value))

    def has(member: Value) -> Expr:
        value = (member if isinstance(member, StagedPiece) else piece_at(identity(member))).value
        return all_of(value & mask, test(value))

    return Group("piece", each, has)


def selected(scope: Scope, selector: Selector) -> Group:
    """The pieces on the board that a selector matches."""
    world = scope.world

    def mask(us: int) -> int:
        if selector.kinds <= world.royal_kinds:
            return ROYAL
        return (world.enemies(us) if selector.enemies else 0) | (world.friends(us) if selector.friends else 0)

    return pieces(scope, scope.lookups.by_side(mask, scope.us), lambda piece: selects(scope, selector, piece))


def single(scope: Scope, value: Value) -> Group:
    """The set of one value. It is empty if the value is `none`."""
    present: Expr = TRUE
    if isinstance(value, StagedPiece):
        present = value.value & scope.world.owners
    elif isinstance(value, Atom) and value.type in ("cell", "kind", "direction"):
        present = value.expr

    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.when(present):
            visit(value)

    def has(other: Value) -> Expr:
        return all_of(eq(identity(other), identity(value)), present)

    is_origin = isinstance(value, Atom) and scope.move is not None and value.expr is scope.move.origin
    return Group(value.type, each, has, at_most_one=True, vacated=is_origin)


def empty(item: str) -> Group:
    return Group(item, lambda visit: None, lambda value: FALSE, size=FALSE)


def where(scope: Scope, group: Group, test: Callable[[Value], Expr]) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        def check(value: Value) -> None:
            with scope.code.when(test(value)):
                visit(value)

        group.each(check)

    def has(value: Value) -> Expr:
        return all_of(contains(scope, group, value), test(value))

    return Group(group.item, each, has, at_most_one=group.at_most_one, vacated=group.vacated)


def mapped(group: Group, item: str, change: Callable[[Value], Value]) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        group.each(lambda value: visit(change(value)))

    return Group(item, each, at_most_one=group.at_most_one)


def union(scope: Scope, parts: Sequence[Group]) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        for index, part in enumerate(parts):
            without(scope, part, parts[:index]).each(visit)

    def has(value: Value) -> Expr:
        return any_of(*(contains(scope, part, value) for part in parts))

    return Group(parts[0].item, each, has, never_empty=any(part.never_empty for part in parts))


def without(scope: Scope, group: Group, others: Sequence[Group]) -> Group:
    return where(scope, group, lambda value: not_(any_of(*(contains(scope, other, value) for other in others))))


def fold(scope: Scope, group: Group, initial: int, step: Callable[[Var, Value, Label], None]) -> Expr:
    """Reduce a set to one integer. `step` gets the total, a member, and a label by which to leave the loop early."""

    def write() -> Expr:
        code, scratch_loops = scope.code, scope.vocabulary.scratch_loops
        total = code.var(initial)
        with code.collect() as loop, code.block() as end:
            group.each(lambda value: step(total, value, end))
        # A loop frees its scratch memory at its end, which an early exit skips. So it is freed here too.
        uses_scratch = scope.vocabulary.scratch_loops > scratch_loops
        saved = {name: code.var(register(name)) for name in ("moves_top", "queue_top") if uses_scratch}
        code.extend(loop)
        for name, value in saved.items():
            code.set_register(name, value)
        return total

    return scope.code.value(write)


def exists(scope: Scope, group: Group, test: Callable[[Value], Expr]) -> Expr:
    def step(found: Var, value: Value, end: Label) -> None:
        with scope.code.when(test(value)):
            scope.code.assign(found, 1)
            scope.code.leave(end)

    return fold(scope, group, 0, step)


def count(scope: Scope, group: Group) -> Expr:
    return group.size or fold(scope, group, 0, lambda total, value, end: scope.code.assign(total, total + 1))


def contains(scope: Scope, group: Group, value: Value) -> Expr:
    if group.has:
        return group.has(value)

    def write() -> Expr:
        wanted = scope.code.let(identity(value))
        return exists(scope, group, lambda member: eq(identity(member), wanted))

    return scope.code.value(write)


def covers(scope: Scope, group: Group, other: Group) -> Expr:
    """Whether `other` is a subset of `group`."""
    return not_(exists(scope, other, lambda value: not_(contains(scope, group, value))))


def is_kind(scope: Scope, kinds: frozenset[int], kind: Expr) -> Expr:
    """Whether `kind`, which must not be 0, is one of `kinds`."""
    if len(kinds) == len(scope.world.kind_numbers):
        return TRUE
    return contains(scope, same_for_all(scope, "kind", kinds), Atom("kind", kind)) if kinds else FALSE


def selects(scope: Scope, selector: Selector, piece: Expr) -> Expr:
    """Whether a cell's content matches a selector, as `us` sees it."""
    world = scope.world
    if selector.enemies == selector.friends:
        return all_of(piece & world.owners, is_kind(scope, selector.enemies, piece & KIND))
    tests = []
    for kinds, owners in ((selector.enemies, world.enemies), (selector.friends, world.friends)):
        owned, of_kind = piece & scope.lookups.by_side(owners, scope.us), is_kind(scope, kinds, piece & KIND)
        # The test that fails more often goes first.
        tests.append(all_of(of_kind, owned) if len(kinds) == 1 else all_of(owned, of_kind))
    return any_of(*tests)
