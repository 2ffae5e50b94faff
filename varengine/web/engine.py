"""A game's WebAssembly module with its computer player, and a map of its memory for the page."""

import base64
import gzip
from dataclasses import replace

from varengine.compiler.link import link
from varengine.core import layout
from varengine.game.variant import Variant
from varengine.runtime import line
from varengine.runtime.session import extended
from varengine.search.computer import computer_for
from varengine.search.limits import LEVELS
from varengine.web import viewer

MEMORY = 16  # megabytes for the computer's search


def packed(data: bytes) -> str:
    """The inverse of `unpacked` in `packing.js`."""
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()


def engine_of(variant: Variant) -> dict[str, object]:
    world, search = variant._world, computer_for(variant, MEMORY).extension
    extension = replace(
        search,
        runtime=extended(search.runtime, viewer.Viewer),
        entries=(*search.entries, "find_plights", "judge_game"),
        arrays=search.arrays | {"cell_status": world.grid.count + 1},
    )
    module = link(variant._program, extension)
    names = vars(line) | vars(layout) | vars(viewer)
    return {
        "module": packed(module.binary),
        "arrays": module.arrays,
        "layout": {name: value for name, value in names.items() if name.isupper() and isinstance(value, int)},
        "stride": world.stride,
        "stopsAt": world.stops_at,
        "slots": {"turn": world.turn, "out": world.eliminated, "number": world.move_number, "hands": world.hands},
        "levels": [{"nodes": nodes, "noise": noise} for nodes, noise in LEVELS.values()],
        "faults": layout.FAULTS,
        "reasons": [reason.name for reason in world.reasons],
    }
