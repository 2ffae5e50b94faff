"""A linked WebAssembly module, with the map by which a host finds the runtime's components in it."""

from collections.abc import Mapping
from typing import NamedTuple


class Location(NamedTuple):
    address: int  # in bytes
    format: str  # of one element, as in the `struct` module
    length: int  # in elements


class Export(NamedTuple):
    name: str
    arity: int
    wide: bool  # whether the result has 64 bits


class Interface(NamedTuple):
    """What a host can use of one component, by the names of its attributes."""

    arrays: Mapping[str, Location]
    registers: Mapping[str, Location]
    entries: Mapping[str, Export]
    components: Mapping[str, int]  # indices into `Module.interfaces`


class Module(NamedTuple):
    binary: bytes
    interfaces: tuple[Interface, ...]  # the first is that of the application
