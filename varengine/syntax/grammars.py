"""Builds each Lark parser once, on first use."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from varengine.storage.resources import data_folder

if TYPE_CHECKING:
    from lark import Lark


@cache
def parser(name: str, start: str = "start", changes: str = "") -> "Lark":
    """The LALR parser of `grammar/NAME.lark`, followed by the file `changes` if there is one."""
    from lark import Lark

    text = "".join(
        (data_folder("grammar") / f"{part}.lark").read_text(encoding="utf-8") for part in (name, changes) if part
    )
    saved = _saved_tables(f"{name}-{changes}-{start}")
    return Lark(text, parser="lalr", start=start, propagate_positions=True, maybe_placeholders=True, cache=saved)


def _saved_tables(name: str) -> str | bool:
    """Where Lark may keep a parser. It unpickles that file, so the folder is the user's own and not a shared one."""
    try:
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
        folder = Path(home, "varengine")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if hasattr(os, "getuid") and folder.stat().st_uid != os.getuid():
            return False
    except (OSError, RuntimeError):
        return False
    return str(folder / f"{name}.{sys.implementation.cache_tag}.lark")
