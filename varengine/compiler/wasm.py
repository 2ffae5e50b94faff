"""The parts of WebAssembly's binary format that the encoder and the linker use."""

from collections.abc import Iterable

I32, I64, VOID = 0x7F, 0x7E, 0x40

UNREACHABLE = 0x00
BLOCK = 0x02
LOOP = 0x03
END = 0x0B
BR = 0x0C
BR_IF = 0x0D
BR_TABLE = 0x0E
CALL = 0x10
DROP = 0x1A
SELECT = 0x1B
LOCAL_GET = 0x20
LOCAL_SET = 0x21
I32_CONST = 0x41
I64_CONST = 0x42
I32_EQZ = 0x45
I32_CTZ = 0x68
I32_POPCNT = 0x69
I32_WRAP_I64 = 0xA7
I64_EXTEND_I32_S = 0xAC

# By the type of an element, as in the `struct` module.
LOADS = {"b": 0x2C, "B": 0x2D, "h": 0x2E, "H": 0x2F, "i": 0x28, "q": 0x29}
STORES = {"b": 0x3A, "B": 0x3A, "h": 0x3B, "H": 0x3B, "i": 0x36, "q": 0x37}
SIZE_LOG2 = {"b": 0, "B": 0, "h": 1, "H": 1, "i": 2, "q": 3}

# Each operator's instruction for 32 bits, and for 64. `div_s` and `rem_s` round towards zero.
OPERATORS = {
    "==": (0x46, 0x51),
    "!=": (0x47, 0x52),
    "<": (0x48, 0x53),
    ">": (0x4A, 0x55),
    "<=": (0x4C, 0x57),
    ">=": (0x4E, 0x59),
    "+": (0x6A, 0x7C),
    "-": (0x6B, 0x7D),
    "*": (0x6C, 0x7E),
    "div_s": (0x6D, 0x7F),
    "rem_s": (0x6F, 0x81),
    "&": (0x71, 0x83),
    "|": (0x72, 0x84),
    "^": (0x73, 0x85),
    "<<": (0x74, 0x86),
    ">>": (0x75, 0x87),
}

# These follow the prefix VECTOR.
VECTOR = 0xFD
V128_LOAD = 0
I32X4_SPLAT = 17
I32X4_EQ = 55
V128_AND = 78
I8X16_BITMASK = 100
I8X16_NARROW_I16X8_S = 101
I16X8_NARROW_I32X4_S = 133

MAGIC = b"\0asm\x01\0\0\0"
PAGE_BYTES = 65536
FUNCTION_TYPE = 0x60
EXPORT_FUNCTION, EXPORT_MEMORY = 0, 2
CUSTOM_SECTION, TYPE_SECTION, FUNCTION_SECTION, MEMORY_SECTION = 0, 1, 3, 5
EXPORT_SECTION, CODE_SECTION, DATA_SECTION = 7, 10, 11


def value_type(wide: bool) -> int:
    return I64 if wide else I32


def unsigned(number: int) -> bytes:
    """In LEB128."""
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)
    return bytes(out)


def signed(number: int) -> bytes:
    """In LEB128."""
    out = bytearray()
    while not -64 <= number < 64:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number & 127)
    return bytes(out)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def vector(items: Iterable[bytes]) -> bytes:
    parts = list(items)
    return unsigned(len(parts)) + b"".join(parts)
