"""Mends the FENs that GUIs send: unknown tokens are skipped, and rights that the position cannot have are dropped."""

import re
from array import array
from collections.abc import Sequence

from varengine.diagnostics import FenError, canonical
from varengine.game.fen import FenCodec
from varengine.game.fields import OUT
from varengine.game.rights import CastlingField, EnPassantField
from varengine.protocols.uci.output import Output

SIDE, CASTLING, EN_PASSANT, CLOCK, MOVE_NUMBER = range(5)  # the usual fields after the board


def repaired_fen(codec: FenCodec, words: Sequence[str], output: Output) -> str:
    """Tells `output` of each change. Raises `FenError` if the board or the side to move is wrong."""
    start = next((index for index, word in enumerate(words) if "/" in word), 0)
    placement, rest = words[start], words[start + 1 :]
    fields: list[str] = []
    named, skipped = [], list(words[:start])
    for word in rest:
        if _is_named_field(codec, word):
            named.append(word)
        elif re.match("-?[0-9]", word) and SIDE < len(fields) <= MOVE_NUMBER:
            fields += ["-"] * (CLOCK - len(fields)) + [word]  # some programs leave the rights out
        elif _looks_like(codec, len(fields), word):
            fields.append(word)
        else:
            skipped.append(word)

    # A wrong side to move must be an error, and not the first side's turn.
    position = array("i", codec.read(" ".join([placement, *(fields or rest)[:1]])))
    output.send_skipped(skipped)
    if len(fields) > CASTLING:
        fields[CASTLING] = _possible_rights(codec.castling, fields[CASTLING], position, output)
    if len(fields) > EN_PASSANT:
        fields[EN_PASSANT] = _possible_rights(codec.en_passant, fields[EN_PASSANT], position, output)
    return " ".join([placement, *fields, *named])


def _is_named_field(codec: FenCodec, word: str) -> bool:
    key, equals, _ = word.partition("=")
    others = (OUT, *(history.name for history in codec.world.histories))
    return bool(equals) and (key in others or canonical(key.rpartition(".")[2]) in codec.world.states)


def _looks_like(codec: FenCodec, field: int, word: str) -> bool:
    """Whether a word is spelled as the side to move, the castling rights or the en passant cells are."""
    if field == SIDE:
        return codec.side_named(word) is not None
    if field == CASTLING:
        grid = codec.world.grid
        files = {grid.file_name(cell).lower() for cell in grid.cells}
        return set(word.lower()) <= files | set("kq-=^&%")
    return field == EN_PASSANT and bool(re.fullmatch(r"-|(?:[A-Za-z]{1,2}[0-9]+'*,?)+", word))


def _possible_rights(field: CastlingField | EnPassantField, text: str, position: "array[int]", output: Output) -> str:
    kept, dropped = [], []
    for right in field.split(text):
        try:
            field.read(right, position)
            kept.append(right)
        except FenError:
            dropped.append(right)
    if dropped:
        rights = field.separator.join(dropped)[:40]
        output.send_info(f"the {field.name} rights `{rights}` are dropped, since this position cannot have them")
    return field.separator.join(kept) or "-"
