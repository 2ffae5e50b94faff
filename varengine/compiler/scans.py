"""Writes a `Scan` as plainer core code: a loop over the bits that vector instructions or a bitboard give."""

from varengine.compiler.arithmetic import instruction, truncated, widened
from varengine.compiler.bitboards import each_cell
from varengine.core.code import Code
from varengine.core.tree import (
    SCAN_BLOCK,
    Assign,
    Body,
    Call,
    Const,
    Expr,
    Function,
    Load,
    Op,
    Scan,
    Var,
    cond,
    descendants,
    load,
    lt,
    op,
)

LANES = 4  # the elements in one vector
GROUP = 16  # the elements that give one `bitmask`


def over_bitboard(scan: Scan, cells: Expr) -> Body:
    code = Code()
    with code.collect() as body:
        mask = code.var(scan.mask)
        with each_cell(code, cells) as cell, code.when(load(scan.array, cell) & mask):
            code.assign(scan.index, cell)
            code.extend(scan.body)
    return body


def matcher(scan: Scan) -> Function:
    """A function of `(first index, mask)`, with a bit in its result for each element of that block that matches.

    The last block may read past the array's end. The linker leaves room for that.
    """
    code, first, mask = Code(), Var(), Var()

    def misses(offset: int, masks: Expr) -> Expr:
        return instruction("i32x4.eq", Load(scan.array, first + offset, 128) & masks, Const(0, 128))

    with code.collect() as body:
        masks, missed = code.var(instruction("i32x4.splat", mask)), code.var(Const(0, 64))
        for offset in range(0, min(scan.last, SCAN_BLOCK), GROUP):
            a, b, c, d = (misses(offset + lane, masks) for lane in range(0, GROUP, LANES))
            pairs = instruction("i16x8.narrow_i32x4_s", a, b), instruction("i16x8.narrow_i32x4_s", c, d)
            group = instruction("i8x16.bitmask", instruction("i8x16.narrow_i16x8_s", *pairs))
            code.assign(missed, missed | widened(group) << Const(offset, 64))
        past_last = code.var(Const(-1, 64) << widened(op("-", scan.last + 1, first)))
        missed_or_past = missed | cond(lt(scan.last + 1 - SCAN_BLOCK, first), past_last, Const(0, 64))
        code.return_(op("^", missed_or_past, Const(-1, 64)))
    return Function((first, mask), body, bits=64)


def by_blocks(scan: Scan, matcher_name: str, function: Function) -> Body:
    """`function` is the one that has the scan."""
    code, counter = Code(), _counter_of(scan, function)

    def visit_block(first: Expr, mask: Expr) -> None:
        matches = Call(matcher_name, (first, mask), 64)
        if counter:
            code.assign(counter, counter + truncated(instruction("i64.popcnt", matches)))
            return
        with each_cell(code, matches, first) as index:
            code.assign(scan.index, index)
            code.extend(scan.body)

    with code.collect() as body:
        if scan.last <= SCAN_BLOCK:
            visit_block(Const(1), scan.mask)
        else:
            mask = code.var(scan.mask)
            with code.counting(1, scan.last + 1, SCAN_BLOCK) as first:
                visit_block(first, mask)
    return body


def _counter_of(scan: Scan, function: Function) -> Var | None:
    """The variable, if all that a scan does is count its matches in one."""
    match scan.body:
        case [Assign(element, Load(_, index)), Assign(counter, Op("+", left, Const(1, 32)))]:
            uses = [each for each in descendants(function.body) if each in (element, scan.index)]
            if left is counter and uses == [index]:
                return counter
    return None
