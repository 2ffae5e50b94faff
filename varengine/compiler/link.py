"""Links components of the subset, and a game's own functions and tables, into one WebAssembly module."""

import struct
import sys
from array import array
from collections.abc import Hashable, Mapping
from types import FunctionType, MethodType

from varengine.compiler import wasm
from varengine.compiler.encode import encode
from varengine.compiler.expressions import Memory, Routine
from varengine.compiler.source import SubsetError
from varengine.compiler.translate import translate
from varengine.core.frozen import FrozenDict
from varengine.core.module import Export, Interface, Location, Module
from varengine.core.tree import SCAN_BLOCK, Function
from varengine.runtime.bitboards.subset import BITBOARD, Bitboards
from varengine.runtime.subset import INT32, INT64, Component, Register, RegisterOf, Scanner


def link(
    root: Component, named: Mapping[str, object] = FrozenDict(), *, checked: bool = False, bitboard_bits: int = 64
) -> Module:
    """A module that exports the `@entry` methods of a component and of those that it holds.

    `named` has what hooks and core code refer to by name: core functions, tables, and the components' own members.
    Only the functions and tables that an entry can reach go in. `runtime/subset.py` explains `checked`.
    A bitboard has 64 or 128 bits.
    """
    return _Linker(root, named, checked, bitboard_bits).module()


def _components(root: Component) -> list[Component]:
    found = [root]
    for component in found:
        for member in vars(component).values():
            if isinstance(member, Component) and member not in found:
                found.append(member)
    return found


def _declared(component: Component) -> dict[str, object]:
    """The attributes of a component's class and of its base classes."""
    return {name: member for base in reversed(type(component).__mro__) for name, member in vars(base).items()}


def _registers(component: Component) -> dict[str, str]:
    """The type of each."""
    return {name: member.type for name, member in _declared(component).items() if isinstance(member, Register)}


def _arrays(component: Component) -> dict[str, memoryview | Bitboards]:
    members = {name: each.elements if isinstance(each, Scanner) else each for name, each in vars(component).items()}
    return {
        name: each for name, each in members.items() if isinstance(each, memoryview | Bitboards) and not each.readonly
    }


def _is_table(memory: Memory) -> bool:
    return not isinstance(memory, RegisterOf) and (isinstance(memory, tuple) or memory.readonly)


def _key(memory: Memory) -> Hashable:
    return (id(memory.component), memory.name) if isinstance(memory, RegisterOf) else id(memory)


class _Linker:
    """Memory holds the registers, the working arrays from the smallest, and then the tables as code asks for them."""

    def __init__(self, root: Component, named: Mapping[str, object], checked: bool, bitboard_bits: int) -> None:
        self.checked, self.bitboard_bits = checked, bitboard_bits
        self.named = dict(named)
        self.components = _components(root)
        self.routine_names: dict[Routine, str] = {}
        self.memory_names: dict[Hashable, str] = {}  # by `_key`
        self.functions: dict[str, Function] = {}
        self.indices: dict[str, int] = {}  # of the functions that are not only inlined
        self.locations: dict[Hashable, Location] = {}  # by `_key`, and by name
        self.data_start = 0
        self.data = bytearray()
        self._lay_out_working_memory()

    def _lay_out_working_memory(self) -> None:
        for component in self.components:
            for name, format in _registers(component).items():
                if getattr(component, name):
                    raise SubsetError(f"the register {type(component).__name__}.{name} must start at 0")
                self._reserve(RegisterOf(component, name), format, 1)
        arrays = {id(each): each for component in self.components for each in _arrays(component).values()}
        for each in sorted(arrays.values(), key=lambda each: len(each) * self._size(each.format)):
            self._reserve(each, each.format, len(each))

    def _stored_as(self, format: str) -> str:
        """The format of the `struct` module for a type of element."""
        return {64: INT64, 128: "16s"}[self.bitboard_bits] if format == BITBOARD else format

    def _size(self, format: str) -> int:
        return struct.calcsize(self._stored_as(format))

    def _reserve(self, memory: Memory, format: str, length: int) -> None:
        self.data_start += -self.data_start % self._size(format)
        self.locations[_key(memory)] = Location(self.data_start, self._stored_as(format), length)
        self.data_start += self._size(format) * length

    # What the translator asks.

    def name_of_memory(self, memory: Memory) -> str:
        """It may become part of a function's name in the module, which must be the same in every process."""
        name = self.memory_names.setdefault(_key(memory), f"memory {len(self.memory_names)}")
        self.named[name] = memory
        return name

    def name_of_routine(self, routine: Routine) -> str:
        if routine not in self.routine_names:
            name = routine.__qualname__
            while name in self.named:  # two components may be of one class
                name += "'"
            self.routine_names[routine], self.named[name] = name, routine
        return self.routine_names[routine]

    def hook_constant(self, name: str) -> int | None:
        return self.function(name).constant

    # What the encoder asks.

    def _canonical(self, name: str) -> str:
        """A method has one name, by whichever of its names it is called."""
        found = self.named[name]
        return self.name_of_routine(found) if isinstance(found, FunctionType | MethodType) else name

    def function(self, name: str) -> Function:
        name = self._canonical(name)
        if name not in self.functions:
            found = self.named[name]
            assert isinstance(found, Function | FunctionType | MethodType)
            self.functions[name] = found if isinstance(found, Function) else translate(found, self)
        return self.functions[name]

    def has(self, name: str) -> bool:
        return name in self.named

    def define(self, name: str, function: Function) -> None:
        self.named[name] = function

    def function_index(self, name: str) -> int:
        return self.indices.setdefault(self._canonical(name), len(self.indices))

    def _memory(self, name: str) -> Memory:
        memory = self.named[name]
        assert isinstance(memory, memoryview | tuple | Bitboards)
        return memory

    def location(self, array: str) -> Location:
        if array not in self.locations:
            memory = self._memory(array)
            if _key(memory) not in self.locations:
                self._add_table(memory)
            self.locations[array] = self.locations[_key(memory)]
        return self.locations[array]

    def constant_element(self, array: str, index: int) -> int | None:
        memory = self._memory(array)
        if isinstance(memory, RegisterOf | Bitboards) or not _is_table(memory):
            return None
        return int(memory[index]) if 0 <= index < len(memory) else None

    def is_game_table(self, array: str) -> bool:
        return type(self.named[array]) is tuple

    def _add_table(self, memory: Memory) -> None:
        if isinstance(memory, RegisterOf) or not _is_table(memory):
            raise SubsetError("an array or a register must belong to a component that the root holds")
        format = INT32 if isinstance(memory, tuple) else memory.format
        self.data += bytes(-(self.data_start + len(self.data)) % self._size(format))
        self.locations[_key(memory)] = Location(self.data_start + len(self.data), self._stored_as(format), len(memory))
        self.data += self._bytes_of(memory)

    def _bytes_of(self, memory: memoryview | tuple[int, ...] | Bitboards) -> bytes:
        if isinstance(memory, Bitboards):
            size = self._size(BITBOARD)
            return b"".join([each.to_bytes(size, "little") for each in memory])
        try:
            values = array(memory.format if isinstance(memory, memoryview) else INT32, memory)
        except (TypeError, OverflowError):
            raise SubsetError("a tuple must hold only 32-bit integers; use `table` for others") from None
        if sys.byteorder == "big":
            values.byteswap()
        return values.tobytes()

    # The module.

    def _interface(self, component: Component) -> Interface:
        entries = {}
        for name, member in _declared(component).items():
            if hasattr(member, "is_entry"):
                exported = self.name_of_routine(getattr(component, name))
                self.function_index(exported)
                entries[name] = Export(
                    exported, len(self.function(exported).params), self.function(exported).bits == 64
                )
        held = {name: each for name, each in vars(component).items() if isinstance(each, Component)}
        # A host has no use for bitboards, and could not read those of 128 bits.
        arrays = {name: each for name, each in _arrays(component).items() if each.format != BITBOARD}
        registers = [name for name, format in _registers(component).items() if format != BITBOARD]
        return Interface(
            FrozenDict({name: self.locations[id(each)] for name, each in arrays.items()}),
            FrozenDict({name: self.locations[_key(RegisterOf(component, name))] for name in registers}),
            FrozenDict(entries),
            FrozenDict({name: self.components.index(each) for name, each in held.items()}),
        )

    def module(self) -> Module:
        interfaces = tuple(map(self._interface, self.components))
        exports = [
            wasm.sized(name.encode()) + bytes([wasm.EXPORT_FUNCTION]) + wasm.unsigned(index)
            for name, index in self.indices.items()
        ]
        bodies: list[bytes] = []
        while len(bodies) < len(self.indices):  # encoding a function gives an index to each that it calls
            bodies += [wasm.sized(encode(self.function(name), self)) for name in list(self.indices)[len(bodies) :]]
        function_types = [_function_type(self.function(name)) for name in self.indices]
        types = list(dict.fromkeys(function_types))
        end = self.data_start + len(self.data) + 4 * SCAN_BLOCK
        pages = wasm.unsigned(end // wasm.PAGE_BYTES + 1)
        data_offset = bytes([wasm.I32_CONST]) + wasm.signed(self.data_start) + bytes([wasm.END])
        names = wasm.vector(wasm.unsigned(index) + wasm.sized(name.encode()) for name, index in self.indices.items())
        sections = {
            wasm.TYPE_SECTION: wasm.vector(types),
            wasm.FUNCTION_SECTION: wasm.vector(wasm.unsigned(types.index(each)) for each in function_types),
            wasm.MEMORY_SECTION: wasm.vector([b"\x01" + pages + pages]),  # with a maximum, so that it never grows
            wasm.EXPORT_SECTION: wasm.vector([*exports, wasm.sized(b"memory") + bytes([wasm.EXPORT_MEMORY, 0])]),
            wasm.CODE_SECTION: wasm.vector(bodies),
            wasm.DATA_SECTION: wasm.vector([b"\x00" + data_offset + wasm.sized(bytes(self.data))]),
            wasm.CUSTOM_SECTION: wasm.sized(b"name") + b"\x01" + wasm.sized(names),  # for profilers
        }
        binary = wasm.MAGIC + b"".join(bytes([number]) + wasm.sized(body) for number, body in sections.items())
        return Module(binary, interfaces)


def _function_type(function: Function) -> bytes:
    params = bytes(wasm.VALUE_TYPES[param.bits] for param in function.params)
    return bytes([wasm.FUNCTION_TYPE]) + wasm.sized(params) + wasm.sized(bytes([wasm.VALUE_TYPES[function.bits]]))
