"""Lists the user's own games, pieces and rules, as `definition/catalogue.py` lists the shipped ones."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from varengine.authoring.subjects import Subject
from varengine.definition.catalogue import CatalogueEntry, entry_of
from varengine.definition.recognition import is_variant_file
from varengine.diagnostics import VariantError
from varengine.storage.decoding import read_source
from varengine.storage.lookup import GAMES, Category
from varengine.storage.own_folders import name_key


class OwnEntry(NamedTuple):
    entry: CatalogueEntry
    category: Category
    path: Path
    hidden_by: str  # what its name means instead, if anything: "shipped", or the path of an earlier file


def own_entries(category: Category, near: Iterable[Path]) -> Iterator[OwnEntry]:
    """Those of some folders and of `VARENGINE_PATH`, in the order in which names are looked up."""
    first: dict[str, Path] = {}
    paths = {os.path.realpath(path): path for path in category.own_files(near)}
    for path in paths.values():
        earlier = first.setdefault(name_key(path.stem), path)
        if entry := entry_in(path, category):
            hidden_by = "shipped" if category.shipped(entry.name) else "" if earlier == path else str(earlier)
            yield OwnEntry(entry, category, path, hidden_by)


def entry_in(path: Path, category: Category) -> CatalogueEntry | None:
    """None for another program's file, or one of another category. Outside the subfolders, a file's keys say which."""
    is_in_subfolder = path.parent.name == category.own_folder
    try:
        if not is_variant_file(read_source(path)):
            return None
        subject = Subject.read(path)
    except VariantError:
        about = "It cannot be read; `varengine validate` says why."
        return CatalogueEntry(path.stem, path.stem, about, ()) if is_in_subfolder or category is GAMES else None
    return entry_of(path.stem, subject.root) if is_in_subfolder or subject.category is category else None
