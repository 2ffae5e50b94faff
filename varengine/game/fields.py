"""The `name=value` fields that follow a FEN's usual six. Only what differs from a bare FEN is written."""

from collections.abc import Iterator, MutableSequence, Sequence

from varengine.core.state import State
from varengine.core.world import World
from varengine.diagnostics import FenError, canonical, did_you_mean
from varengine.notation.words import read_value, write_value

OUT = "out"


def _name(world: World, state: State, holder: int) -> str:
    prefix = {"game": "", "player": "side", "cell": "cell"}[state.per]
    return f"{write_value(world, prefix, holder)}.{state.name}" if prefix else state.name


def _list(world: World, type: str, members: list[int]) -> str:
    return ",".join(write_value(world, type, member) for member in members) or "-"


def write_fields(world: World, position: Sequence[int], bare: Sequence[int]) -> Iterator[str]:
    """`bare` is what the usual six fields would give."""
    if out := [side for side in world.players if position[world.eliminated] >> side & 1]:
        yield f"{OUT}={_list(world, 'side', out)}"
    for state in world.states.values():
        if state.until_moved and any((position[cell] ^ bare[cell]) & state.mask for cell in world.grid.cells):
            yield f"{state.name}={_list(world, 'cell', [c for c in world.grid.cells if position[c] & state.mask])}"
        for holder in range(state.holders if state.per != "piece" else 0):
            slot = state.slot(holder)
            words = position[slot : slot + state.words]
            if tuple(words) != world.blank[slot : slot + state.words]:
                text = (
                    _list(world, state.type[:-1], state.unpack(words))
                    if state.is_set
                    else write_value(world, state.type, words[0])
                )
                left = position[slot + state.words] if state.lasts else 0
                yield f"{_name(world, state, holder)}={text}" + (f"~{left}" if left != state.lasts else "")


def read_field(world: World, field: str, position: MutableSequence[int]) -> None:
    written, _, text = field.partition("=")
    holder_text, _, name = written.rpartition(".")

    def value(type: str, word: str, low: int = -(2**31), high: int = 2**31) -> int:
        found = read_value(world, type, word)
        if found is None or not low <= found <= high:
            bounds = f" from {low} to {high}" if type in ("number", "flag") else " of this game"
            raise FenError(f"the field `{field[:60]}` has `{word[:20]}`, which is no {type}{bounds}")
        return found

    def members(type: str, low: int = 1, high: int = 2**31) -> list[int]:
        return [value(type, word, low, high) for word in text.split(",")] if text != "-" else []

    state = world.states.get(canonical(name))
    if state is None and written == OUT:
        position[world.eliminated] = sum({1 << side for side in members("side", 0, len(world.players) - 1)})
    elif state is None or (state.per == "piece" and not state.until_moved):
        hint = did_you_mean(name, [state.name for state in world.states.values() if state.per != "piece"])
        raise FenError(f"the field `{field[:60]}` names no state of this game" + (f"; {hint}" if hint else ""))
    elif state.until_moved:
        flagged = members("cell")
        if not all(position[cell] & world.owners for cell in flagged):
            raise FenError(f"the field `{field[:60]}` names a cell with no piece")
        for cell in world.grid.cells:
            position[cell] = position[cell] & ~state.mask | state.mask * (cell in flagged)
    elif bool(holder_text) != (state.per != "game"):
        raise FenError(
            f"the field `{field[:60]}` must be written like `{_name(world, state, state.per == 'cell')}=...`"
        )
    else:
        holder = value("side" if state.per == "player" else "cell", holder_text) if holder_text else 0
        slot = state.slot(holder)
        text, _, left = text.partition("~") if state.lasts else (text, "", "")
        bounds = () if state.type == "direction" else (state.low, state.high)
        words = state.pack(members(state.type[:-1])) if state.is_set else [value(state.type, text, *bounds)]
        if state.lasts and tuple(words) != world.blank[slot : slot + state.words]:
            words.append(value("number", left, 1, state.lasts) if left else state.lasts)
        for offset, word in enumerate(words):
            position[slot + offset] = word
