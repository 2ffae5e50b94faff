"""Shortens a document to `extends: chess` and its differences from chess, if it has most of the chess pieces."""

from typing import Any

import yaml

from varengine.definition.endings import SHORTHANDS, VERDICTS
from varengine.protocols.ini.data_files import table
from varengine.protocols.ini.plan import YamlMap
from varengine.storage import lookup

MIN_SHARED_PIECES = 4
# For each inherited ending: the name and the condition under which it is written out when it has to come later.
_RENAMED = {
    "checkmate": ("mated", SHORTHANDS["checkmate"][0]),
    "stalemate": ("no_move", SHORTHANDS["no_moves"][0]),
    "no_progress": ("move_limit", "clock >= {plies}"),
    "repetition": ("repeated", SHORTHANDS["repetition"][0]),
}


def shortened(document: YamlMap) -> YamlMap:
    """Return the shortened document, or the document itself if too few of its pieces are the parent's."""
    name = table("pieces")["usual game"]
    parent: dict[str, Any] = yaml.safe_load(lookup.GAMES.files()[name].read_text(encoding="utf-8"))
    own: dict[str, Any] = dict(document)
    if sum(own["pieces"].get(piece) == entry for piece, entry in parent["pieces"].items()) < MIN_SHARED_PIECES:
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
    kept["extends"] = name
    # The keys of `order` come first. The others keep their order.
    return {key: kept[key] for key in order if key in kept} | kept


def _is_alone(ending: object) -> bool:
    """Whether an ending is marked `alone`, and so is not inherited."""
    return isinstance(ending, dict) and "alone" in ending


def _replacing(old: object, new: object) -> object:
    """Return `new` in a form that replaces the inherited piece. Without `use`, the two would be merged."""
    if isinstance(new, dict) and "use" not in new:
        return {"use": old["use"] if isinstance(old, dict) else old} | new
    return new


def _endings(inherited: YamlMap, wanted: YamlMap) -> YamlMap:
    """Return the entries of `end` that turn the inherited endings into the wanted ones, in the wanted order.

    Inherited endings are tested before new ones. So one that must follow a new ending is removed, and written again
    under another name.
    """
    written: YamlMap = {}
    earlier = ""
    for name, entry in wanted.items():
        if name not in inherited:
            written[name] = entry
            earlier += f" {name} {entry}"
        elif _must_come_later(name, entry, earlier):
            options: dict[str, Any] = entry if isinstance(entry, dict) else {"is": entry}
            new_name, pattern = _RENAMED[name]
            condition = pattern.format(times=options.get("times"), plies=2 * options.get("moves", 0))
            written |= {name: "remove", new_name: {VERDICTS[options["is"]]: condition}}
            earlier += f" {condition}"
        elif entry != inherited[name]:
            written[name] = entry
    return written | {name: "remove" for name in inherited if name not in wanted}


def _must_come_later(name: str, entry: object, earlier: str) -> bool:
    """Whether an inherited ending must be tested after the new endings, whose text so far is `earlier`."""
    if name == "no_progress":
        return bool(earlier)
    if name == "repetition":
        decisive = isinstance(entry, dict) and entry["is"] != "draw"
        return "perpetual_check" in earlier or ("clock" in earlier and (decisive or "leads" in earlier))
    return "stuck" in earlier
