"""Shortens a file to its differences from the usual game, if it has most of that game's pieces."""

from typing import Any

import yaml

from varengine.definition.endings import SHORTHANDS, VERDICTS
from varengine.protocols.ini.plan import Keys
from varengine.protocols.ini.tables import table
from varengine.storage import lookup

LEAST_SHARED = 4
_RENAMED = {
    "checkmate": ("mated", SHORTHANDS["checkmate"][0]),
    "stalemate": ("no_move", SHORTHANDS["no_moves"][0]),
    "no_progress": ("move_limit", "clock >= {plies}"),
    "repetition": ("repeated", SHORTHANDS["repetition"][0]),
}


def extended(document: Keys) -> Keys:
    name = table("pieces")["usual game"]
    parent: dict[str, Any] = yaml.safe_load(lookup.GAMES.files()[name].read_text(encoding="utf-8"))
    own: dict[str, Any] = dict(document)
    if sum(own["pieces"].get(piece) == entry for piece, entry in parent["pieces"].items()) < LEAST_SHARED:
        return document
    changed = {piece: entry for piece, entry in own["pieces"].items() if entry != parent["pieces"].get(piece)}
    for piece, entry in changed.items():
        if piece in parent["pieces"]:
            changed[piece] = _replacing(parent["pieces"][piece], entry)
    own["pieces"] = changed | {piece: "remove" for piece in parent["pieces"] if piece not in own["pieces"]}
    own["progress"] = own.get("progress", "captures")
    own["end"] = _endings({key: entry for key, entry in parent["end"].items() if not _is_alone(entry)}, own["end"])
    kept = {key: value for key, value in own.items() if value and (key == "name" or value != parent.get(key))}
    order = ["name", "extends", "board", "setup", "pieces", "progress"]
    return {
        key: (kept | {"extends": name})[key] for key in dict.fromkeys(order + list(kept)) if key in (*kept, "extends")
    }


def _is_alone(ending: object) -> bool:
    return isinstance(ending, dict) and "alone" in ending


def _replacing(old: object, new: object) -> object:
    """An entry with `use` replaces the inherited one. Without it, the library's piece is still there underneath."""
    if isinstance(new, dict) and "use" not in new:
        return {"use": old["use"] if isinstance(old, dict) else old} | new
    return new


def _endings(inherited: Keys, wanted: Keys) -> Keys:
    """Inherited endings come first. One that has to wait for a new ending gets a name of its own."""
    written: Keys = {}
    earlier = ""
    for name, entry in wanted.items():
        if name not in inherited:
            written[name] = entry
            earlier += f" {name} {entry}"
        elif _must_wait(name, entry, earlier):
            long: dict[str, Any] = entry if isinstance(entry, dict) else {"is": entry}
            other, pattern = _RENAMED[name]
            condition = pattern.format(times=long.get("times"), plies=2 * long.get("moves", 0))
            written |= {name: "remove", other: {VERDICTS[long["is"]]: condition}}
            earlier += f" {condition}"
        elif entry != inherited[name]:
            written[name] = entry
    return written | {name: "remove" for name in inherited if name not in wanted}


def _must_wait(name: str, entry: object, earlier: str) -> bool:
    if name == "no_progress":
        return bool(earlier)
    if name == "repetition":
        decisive = isinstance(entry, dict) and entry["is"] != "draw"
        return "perpetual_check" in earlier or ("clock" in earlier and (decisive or "leads" in earlier))
    return "stuck" in earlier
