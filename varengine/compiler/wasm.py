"""The parts of WebAssembly's binary format that the encoder and the linker use."""

from collections.abc import Iterable

VOID = 0x40
VALUE_TYPES = {32: 0x7F, 64: 0x7E, 128: 0x7B}  # by bits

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
I32_WRAP_I64 = 0xA7
I64_EXTEND_I32_S = 0xAC

# By the type of an element, as in the `struct` module.
LOADS = {"b": 0x2C, "B": 0x2D, "h": 0x2E, "H": 0x2F, "i": 0x28, "q": 0x29}
STORES = {"b": 0x3A, "B": 0x3A, "h": 0x3B, "H": 0x3B, "i": 0x36, "q": 0x37}
SIZE_LOG2 = {"b": 0, "B": 0, "h": 1, "H": 1, "i": 2, "q": 3, "16s": 4}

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

# The instructions for 128 bits.
V128_LOAD = b"\xfd\x00"
V128_STORE = b"\xfd\x0b"
V128_CONST = b"\xfd\x0c"
V128_OPERATORS = {"&": b"\xfd\x4e", "|": b"\xfd\x50", "^": b"\xfd\x51"}

# Instructions that the compiler's own core code calls by name, each with the bits of its result.
INSTRUCTIONS = {
    "i64.shr_u": (b"\x88", 64),
    "i64.clz": (b"\x79", 64),
    "i64.ctz": (b"\x7a", 64),
    "i64.popcnt": (b"\x7b", 64),
    "v128.any_true": (b"\xfd\x53", 32),
    "i8x16.bitmask": (b"\xfd\x64", 32),
    "i8x16.narrow_i16x8_s": (b"\xfd\x65", 128),
    "i8x16.shuffle low lanes": (b"\xfd\x0d" + bytes([*range(8), *range(16, 24)]), 128),
    "i16x8.narrow_i32x4_s": (b"\xfd\x85\x01", 128),
    "i32x4.splat": (b"\xfd\x11", 128),
    "i32x4.eq": (b"\xfd\x37", 128),
    "i64x2.splat": (b"\xfd\x12", 128),
    "i64x2.extract_lane 0": (b"\xfd\x1d\x00", 64),
    "i64x2.extract_lane 1": (b"\xfd\x1d\x01", 64),
    "i64x2.replace_lane 1": (b"\xfd\x1e\x01", 128),
    "i8x16.shuffle high lanes": (b"\xfd\x0d" + bytes([*range(8, 16), *range(24, 32)]), 128),
    "i64x2.shl": (b"\xfd\xcb\x01", 128),
    "i64x2.shr_u": (b"\xfd\xcd\x01", 128),
    "i64x2.add": (b"\xfd\xce\x01", 128),
    "i64x2.eq": (b"\xfd\xd6\x01", 128),
}

MAGIC = b"\0asm\x01\0\0\0"
PAGE_BYTES = 65536
FUNCTION_TYPE = 0x60
EXPORT_FUNCTION, EXPORT_MEMORY = 0, 2
CUSTOM_SECTION, TYPE_SECTION, FUNCTION_SECTION, MEMORY_SECTION = 0, 1, 3, 5
EXPORT_SECTION, CODE_SECTION, DATA_SECTION = 7, 10, 11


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
