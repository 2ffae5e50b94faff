"""Finds the rights in a FEN that no piece has. Programs leave them there when a position is set up by hand."""

import re

from varengine.diagnostics import FenError
from varengine.game.access import loaded_of
from varengine.game.board import Variant
from varengine.notation.fen import clean_fen

_RIGHTS = re.compile(r"(\S+\s+\S+)\s+([A-Za-z]+|-)(?:\s+([a-z][0-9]+|-))?(\s.*)?")


def without_stale_rights(variant: Variant, fen: str) -> tuple[str, list[str]]:
    """The FEN without them, and words for each."""
    found = _RIGHTS.fullmatch(clean_fen(fen))
    if not found:
        return fen, []
    head, castling, en_passant, rest = found.groups("")

    def fits(fields: str) -> bool:
        try:
            loaded_of(variant).fen.read(f"{head} {fields}")
        except FenError:
            return False
        return True

    kept = "".join(right for right in castling if fits(right))
    stale = [f"castling `{right}`" for right in castling if right not in kept]
    if en_passant and not fits(f"- {en_passant}"):
        stale.append(f"en passant `{en_passant}`")
        en_passant = "-"
    return f"{head} {kept or '-'} {en_passant}{rest}", stale
