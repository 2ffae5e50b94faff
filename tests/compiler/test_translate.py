"""The translator of the subset. Python itself gives every expected value: each method runs as it is, and compiled."""

import functools
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from varengine.compiler.link import link
from varengine.compiler.native import NativeModule
from varengine.compiler.source import SubsetError
from varengine.core.limits import Aborted
from varengine.runtime.subset import (
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    Component,
    Int64,
    Scanner,
    abort,
    array,
    entry,
    inline,
    int32,
    int64,
    register,
    table,
)

WEIGHTS = (3, -1, 4)
PAIRS = ((0, 5), (2, -3))
SMALL = st.integers(-40, 40) | st.integers(-30_000, 30_000)


def compiled(component, *, checked=False):
    return NativeModule(link(component, checked=checked)).instantiate()


def factorial(n: int) -> int:
    return 1 if n <= 1 else n * factorial(n - 1)


class Log(Component):
    """Remembers the order of the calls of `note`."""

    digits = register(INT64)

    def note(self, digit: int, result: int) -> int:
        self.digits = self.digits * 10 + digit
        return result

    def take(self) -> Int64:
        digits = self.digits
        self.digits = 0
        return digits


class Samples(Component):
    def __init__(self):
        self.log, self.other_log = Log(), Log()
        self.never, self.scale = False, 7
        self.words, self.longs = array(INT32, 41), array(INT64, 2)
        self.signed_bytes, self.bytes = array(INT8, 4), array(UINT8, 4)
        self.shorts, self.unsigned_shorts = array(INT16, 4), array(UINT16, 4)
        self.squares = table(UINT8, [n * n for n in range(16)])
        self.scan = Scanner(self.words, 40)

    @entry
    def division(self, a: int, b: int) -> int:
        return (a // b) * 1000 + a % b + a // 8 + a % -8 if b else 0

    @entry
    def bits(self, a: int, b: int) -> int:
        return (a >> abs(b)) + (a >> 40) + (~a ^ b | a & -b) + (a << (b & 7))

    @entry
    def operands_of_and_and_or(self, a: int, b: int) -> int:
        return (a or b) + 3 * (a and b) + 5 * ((a & 1 and b) or 7) + (not a)

    @entry
    def chained_comparison(self, a: int, b: int) -> Int64:
        holds = self.log.note(1, a) < self.log.note(2, b) <= self.log.note(3, 20)
        return self.log.take() * 2 + holds

    @entry
    def order_of_evaluation(self, a: int, b: int) -> Int64:
        self.words[self.log.note(1, a & 3)] = self.log.note(2, b)
        self.words[self.log.note(3, a & 3)] += self.log.note(4, 1)
        least = min(self.log.note(5, a), self.log.note(6, b)) + self.log.note(7, 1) * 0
        if self.log.note(8, a):
            pass
        return self.log.take() + least + self.words[a & 3]

    @entry
    def short_circuits(self, a: int, b: int) -> Int64:
        if (self.log.note(1, a & 1) and self.log.note(2, b & 1)) or self.log.note(3, b & 2):
            self.log.note(4, 0)
        return self.log.take()

    @entry
    def two_components_of_one_class(self, a: int, b: int) -> Int64:
        self.log.note(a & 7, 0)
        self.other_log.note(b & 7, 0)
        return self.log.take() * 100 + self.other_log.take()

    @entry
    def loops(self, a: int, b: int) -> int:
        total = 0
        stop = b % 20
        i = -1
        for i in range(a % 5, stop):
            stop -= 1
            if i == 3:
                continue
            i += 100
            total += i
        for j in range(a % 30, -4, -3):
            if j == b % 7:
                break
            total += j
        while True:
            total //= 2
            if total < 5:
                return total * 1000 + i

    @entry
    def typed_arrays(self, a: int, b: int) -> Int64:
        at = b & 3
        self.signed_bytes[at] = a % 256 - 128
        self.bytes[at] = a % 256
        self.shorts[at] = a
        self.unsigned_shorts[at] = a % 65536
        self.longs[at & 1] = int64(a << 40)
        narrow = self.signed_bytes[at] + self.bytes[at] + self.shorts[at] + self.unsigned_shorts[at]
        return self.longs[at & 1] + narrow + self.squares[a & 15] + WEIGHTS[b % len(WEIGHTS)]

    @entry
    def fields_of_a_record(self, a: int, b: int) -> int:
        record = 4 * (a & 3)
        self.words[record + 5] = b
        return self.words[record + 5] + self.words[record + 6 - 1]

    @entry
    def unrolled_loops(self, a: int, b: int) -> int:
        total = 0
        for weight in WEIGHTS:
            if weight == a & 7:
                continue
            for shift, factor in PAIRS:
                total += (b >> shift) * factor * weight
            if total > 500:
                break
        return total

    @entry
    def dividing_by_powers_of_two(self, a: int, b: int) -> int:
        return a // 8 + b % 16 * 1000 + a // 1 + b % 1

    @entry
    def wide_arithmetic(self, a: int, b: int) -> Int64:
        mixed: Int64 = a
        mixed = int64(mixed * 6364136223846793005 + b)
        return (mixed >> 7) // (b or 1) + mixed % 1000003 + int32(mixed) + int32(a * b * b) + (mixed < b)

    @entry
    def scanning(self, a: int, b: int) -> int:
        for index in range(41):
            self.words[index] = (a + index * b) & 15
        total = 0
        for index in self.scan(a & 15):
            self.words[min(index + 1, 40)] = 0
            total = (total * 3 + index) % 100_003
        return total

    @inline
    def clamp(self, a: int, bound: int) -> int:
        if a > bound:
            return bound
        a -= 1
        return max(a, -bound)

    @entry
    def calls(self, a: int, b: int) -> int:
        return self.clamp(a, 9) * self.scale + self.clamp(self.clamp(b, 20), a % 30) + a + factorial(b % 10)

    @entry
    def constant_branch(self, a: int, b: int) -> int:
        if self.never:
            return len([a, b])  # outside the subset, but ruled out
        return a - b


ENTRIES = [name for name, member in vars(Samples).items() if hasattr(member, "is_entry")]


@cache
def compiled_samples(checked):
    return compiled(Samples(), checked=checked)


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("name", ENTRIES)
@settings(max_examples=40, deadline=None)
@given(a=SMALL, b=SMALL)
@example(a=0, b=0)
@example(a=-7, b=2)
@example(a=7, b=-2)
def test_compiled_code_does_what_python_does(name, checked, a, b):
    assert getattr(compiled_samples(checked), name)(a, b) == getattr(Samples(), name)(a, b)


def test_the_host_sees_arrays_and_registers():
    instance = compiled(Samples())
    instance.log.digits = 1 << 40
    assert instance.two_components_of_one_class(1, 2) == ((10 << 40) + 1) * 100 + 2
    instance.typed_arrays(-2, 1)
    assert (list(instance.shorts), instance.bytes[1], instance.longs[1]) == ([0, -2, 0, 0], 254, -2 << 40)


class Faults(Component):
    def __init__(self):
        self.bytes = array(UINT8, 4)

    @entry
    def divide(self, a: int) -> int:
        return 1 // a

    @entry
    def give_up(self, a: int) -> int:
        if not a:
            abort()
        return a

    @entry
    def overflow(self, a: int) -> int:
        return a * a

    @entry
    def read(self, a: int) -> int:
        return self.bytes[a]

    @entry
    def read_field(self, a: int) -> int:
        return self.bytes[a + 1]

    @entry
    def write(self, a: int) -> int:
        self.bytes[0] = a
        return a

    @entry
    def shift(self, a: int) -> int:
        return 1 << a


@pytest.mark.parametrize("name", ["divide", "give_up"])
def test_what_always_aborts(name):
    method = getattr(compiled(Faults()), name)
    with pytest.raises(Aborted):
        method(0)
    assert method(1) == 1


@pytest.mark.parametrize(
    ("name", "fine", "faulty"),
    [
        ("overflow", 46_340, 46_341),
        ("read", 3, 4),
        ("read", 0, -1),
        ("read_field", 0, -1),
        ("write", 255, 256),
        ("shift", 30, 31),
        ("shift", 0, -1),
    ],
)
def test_a_checked_module_aborts_on_what_the_source_cannot_show(name, fine, faulty):
    method = getattr(compiled(Faults(), checked=True), name)
    assert method(fine) == getattr(Faults(), name)(fine)
    with pytest.raises(Aborted):
        method(faulty)


class Holder(Component):
    count = register()

    def __init__(self):
        self.constant, self.ratio, self.items = 3, 0.5, [1, 2]
        self.bytes, self.fixed, self.too_wide = array(UINT8, 4), table(UINT8, [1]), (1 << 40,)

    @property
    def computed(self) -> int:
        return self.count

    def nothing(self) -> None:
        pass

    def with_default(self, a: int = 1) -> int:
        return a

    @functools.cache  # noqa: B019
    def remembered(self) -> int:
        return self.count

    def unannotated(self, a) -> int:
        return a


REFUSED = {
    "return a / 2": "outside the subset",
    "return a ** 2": "outside the subset",
    "return 1.5": "outside the subset",
    "return self.ratio": "outside the subset",
    "return a in (1, 2)": "outside the subset",
    "return a is a": "outside the subset",
    "return self.items[0]": "only an array or a tuple",
    "return self.bytes[-1]": "outside the array",
    "return self.bytes[1:2]": "outside the subset",
    "return self.too_wide[a]": "32-bit",
    "return self.computed": "outside the subset",
    "return self.remembered()": "outside the subset",
    "return self.nothing()": "returns nothing",
    "return self.with_default()": "every argument",
    "return self.with_default(a=2)": "positional",
    "return self.unannotated(a)": "annotated",
    "return min(a, 1, 2)": "outside the subset",
    "return a << 32": "shift count",
    "return a >> -1": "shift count",
    "return 1 << 40": "64-bit value",
    "return int64(a)": "64-bit value",
    "return a + (1 << 70)": "64 bits",
    "return 1 // 0": "zero",
    "return": "annotation of the result",
    "if a:\n    return 1": "without returning",
    "if a:\n    b = 1\nreturn b": "no value yet",
    "for b in range(a):\n    pass\nreturn b": "no value yet",
    "while a:\n    b = 1\n    a -= 1\nreturn b": "no value yet",
    "for b in range(0, 9, a):\n    pass\nreturn a": "step",
    "for b in WEIGHTS:\n    b = a\nreturn a": "only a local, an element or a register",
    "b = 1\nfor b in WEIGHTS:\n    pass\nreturn b": "no value yet",
    "for b in self.fixed:\n    pass\nreturn a": "outside the subset",
    "for b in range(a):\n    pass\nelse:\n    a = 1\nreturn a": "outside the subset",
    "while a:\n    a -= 1\nelse:\n    a = 1\nreturn a": "outside the subset",
    "a, b = 1, a\nreturn b": "outside the subset",
    "a = b = 1\nreturn b": "outside the subset",
    "self.constant = a\nreturn a": "only a local, an element or a register",
    "self.fixed[0] = a\nreturn a": "cannot be changed",
    "self.bytes[0] = 256\nreturn a": "does not fit",
    "assert a\nreturn a": "outside the subset",
    "try:\n    return 1 // a\nexcept Exception:\n    return 0": "outside the subset",
    "return (lambda: a)()": "closures",
}


@pytest.mark.parametrize(("body", "cause"), REFUSED.items())
def test_python_that_would_compile_differently_is_refused(body, cause, tmp_path):
    path = tmp_path / "sample.py"
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    path.write_text(f"class Sample(Holder):\n    @entry\n    def run(self, a: int) -> int:\n{lines}")
    names = dict(globals())
    exec(compile(path.read_text(), path, "exec"), names)
    with pytest.raises(SubsetError, match=cause) as refusal:
        link(names["Sample"]())
    assert ".py:" in str(refusal.value) or "too_wide" in body
