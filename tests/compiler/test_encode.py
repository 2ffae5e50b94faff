"""The encoder. Core code must give the same results as WebAssembly and on the interpreter, and those worked by hand."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from varengine.compiler import wasm
from varengine.compiler.link import link
from varengine.compiler.native import NativeModule
from varengine.core import tree
from varengine.core.tree import Assign, Call, Cond, Const, Convert, Function, If, Load, Op, Return, Store, Var
from varengine.interpreter.evaluate import prepare
from varengine.runtime.hooks import Hooks
from varengine.runtime.subset import INT32, Component, array, entry

LOWEST, HIGHEST = -(1 << 31), (1 << 31) - 1
WORDS = st.sampled_from([0, 1, -1, 2, 31, 32, 33, 64, LOWEST, HIGHEST]) | st.integers(LOWEST, HIGHEST)
LENGTH = 64
A, B = Var(), Var()


class Caller(Component):
    def __init__(self):
        self.hooks, self.cells = Hooks(), array(INT32, LENGTH)

    @entry
    def run(self, a: int, b: int) -> int:
        return self.hooks.under_test(a, b)


class Host:
    def __init__(self, functions):
        self.functions, self.cells = functions, [0] * LENGTH

    def array(self, name):
        return self.cells

    def function(self, name):
        return prepare(self.functions[name], self)


def run_both(body, a=0, b=0, **helpers):
    """The result of a function of `A` and `B`, once both engines have agreed on it and on the array `cells`."""
    functions = {"under_test": Function((A, B), body), **helpers}
    caller, host = Caller(), Host(functions)
    instance = NativeModule(link(caller, {**functions, "cells": caller.cells})).instantiate()
    result = instance.run(a, b)
    assert (result, list(instance.cells)) == (host.function("under_test")(a, b), host.cells)
    return result


@pytest.mark.parametrize(
    ("number", "encoded"), [(0, "00"), (127, "7f"), (128, "8001"), (624_485, "e58e26"), ((1 << 32) - 1, "ffffffff0f")]
)
def test_unsigned_leb128(number, encoded):
    assert wasm.unsigned(number).hex() == encoded


@pytest.mark.parametrize(
    ("number", "encoded"),
    [(63, "3f"), (64, "c000"), (-1, "7f"), (-64, "40"), (-65, "bf7f"), (-123_456, "c0bb78"), (LOWEST, "8080808078")],
)
def test_signed_leb128(number, encoded):
    assert wasm.signed(number).hex() == encoded


@pytest.mark.parametrize(
    ("a", "name", "b", "expected"),
    [
        (-7, "//", 2, -4),
        (7, "//", -2, -4),
        (-7, "%", 2, 1),
        (7, "%", -2, -1),
        (7, "//", 0, 0),
        (7, "%", 0, 0),
        (LOWEST, "//", -1, LOWEST),
        (LOWEST, "%", -1, 0),
        (HIGHEST, "+", 1, LOWEST),
        (1, "<<", 33, 2),
        (-8, ">>", 1, -4),
        (-1, "<", 1, 1),
    ],
)
def test_arithmetic_is_as_the_core_defines_it(a, name, b, expected):
    assert run_both([Return(Op(name, A, B))], a, b) == expected
    assert run_both([Return(Op(name, A, Const(b)))], a) == expected


def wide_operation(name, a, b, shift):
    """32 of the bits of a 64-bit result."""
    stretched = Op("*", Convert(a, 64), Const(0x1_0000_0001, 64), 64)
    if name in tree.COMPARISONS:
        return Op(name, stretched, Convert(b, 64))
    return Convert(Op(">>", Op(name, stretched, Convert(b, 64), 64), Const(shift, 64), 64), 32)


def index_from(value):
    return Op("&", value, Const(LENGTH - 1))


LASTS = st.sampled_from([0, 1, 15, 16, 17, 32, LENGTH - 1])
NAMES = st.sampled_from(sorted(tree.OPERATORS))
EXPRESSIONS = st.recursive(
    st.sampled_from([A, B]) | WORDS.map(Const),
    lambda inner: st.one_of(
        st.builds(Op, NAMES, inner, inner),
        st.builds(wide_operation, NAMES, inner, inner, st.sampled_from([0, 32])),
        st.builds(Cond, inner, inner, inner),
        st.builds(tree.all_of, inner, inner),
        st.builds(tree.any_of, inner, inner),
        inner.map(tree.not_),
        inner.map(lambda value: Load("cells", index_from(value))),
    ),
    max_leaves=6,
)


def switch(value, cases):
    return tree.Switch(Op("%", value, Const(-3)) + Op("&", A, Const(7)), cases)


def counted_loop(rounds, body):
    counter = Var()
    loop = tree.While(tree.lt(counter, rounds), [*body, Assign(counter, counter + 1)])
    return tree.Block(tree.Label(), [Assign(counter, Const(0)), loop])


def block_with_exit(test, before, after):
    label = tree.Label()
    return tree.Block(label, [*before, If(test, [tree.Exit(label)], []), *after])


def scan(last, mask, body):
    index = Var()
    return tree.Scan(index, "cells", last, mask, [Assign(A, A * 3 + index), *body])


def counting_scan(last, mask, keeps_element):
    """The encoder counts without a loop, unless the last element is needed."""
    index, element = Var(), B if keeps_element else Var()
    return tree.Scan(index, "cells", last, mask, [Assign(element, Load("cells", index)), Assign(A, A + 1)])


def compound(inner):
    bodies = st.lists(inner, max_size=3)
    return st.one_of(
        st.builds(If, EXPRESSIONS, bodies, bodies),
        st.builds(switch, EXPRESSIONS, st.dictionaries(st.integers(0, 5), bodies, min_size=1, max_size=3)),
        st.builds(counted_loop, st.integers(0, 3), bodies),
        st.builds(block_with_exit, EXPRESSIONS, bodies, bodies),
        st.builds(scan, LASTS, EXPRESSIONS, bodies),
        st.builds(counting_scan, LASTS, EXPRESSIONS, st.booleans()),
    )


STATEMENTS = st.recursive(
    st.one_of(
        st.builds(Assign, st.sampled_from([A, B]), EXPRESSIONS),
        st.builds(Store, st.just("cells"), EXPRESSIONS.map(index_from), EXPRESSIONS),
        st.builds(lambda test, value: If(test, [Return(value)], []), EXPRESSIONS, EXPRESSIONS),
    ),
    compound,
    max_leaves=5,
)
FILL = [Store("cells", Const(index), A * index + B) for index in range(0, LENGTH, 3)]


@settings(max_examples=150, deadline=None)
@given(body=st.lists(STATEMENTS, min_size=1, max_size=3), a=WORDS, b=WORDS)
def test_random_code_runs_alike_on_both_engines(body, a, b):
    run_both([*FILL, *body, Return(Op("^", A, B))], a, b)


@pytest.mark.parametrize("last", [0, 1, 15, 16, 17, 40])
def test_a_scan_counts_up_to_its_last_index(last):
    fill = [Store("cells", Const(index), Const(index)) for index in range(LENGTH)]
    assert run_both([*fill, counting_scan(last, Const(1), False), Return(A)]) == (last + 1) // 2


@pytest.mark.parametrize("inline", [False, True])
def test_calls_inlined_or_not(inline):
    n = Var()
    triangle = [If(tree.lt(n, 1), [Return(Const(0))], []), Assign(n, n - 1), Return(Call("triangle", (n,)) + n + 1)]
    body = [Return(Call("triangle", (A,)) * 1000 + Call("triangle", (B,)) * 10 + A)]
    assert run_both(body, 4, 3, triangle=Function((n,), triangle, inline)) == 10_064


@pytest.mark.parametrize("inline", [False, True])
def test_a_function_that_runs_off_its_end_gives_zero(inline):
    assert (
        run_both([Return(Call("idle", ()) + 5)], idle=Function((), [Store("cells", Const(1), Const(2))], inline)) == 5
    )
