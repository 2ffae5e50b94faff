"""The games that `UCI_Variant` can name: those that ship, and those on the `VariantPath`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from varengine.authoring.subjects import Subject, files_named
from varengine.diagnostics import Error, did_you_mean
from varengine.storage import lookup
from varengine.syntax.nodes import texts_in
from varengine.syntax.reader import read_file


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


class Names:
    """A game goes by its file's name, its `name` and its `aliases`. A user's file hides a shipped one."""

    def __init__(self, variant_path: str = "") -> None:
        self.faults: list[Error] = []
        self._files: dict[str, Path] = {}
        self._offered: dict[str, None] = {}
        self._add(dict(self._own_files(variant_path)), own=True)
        self._add({path: _titles(path) for path in lookup.GAMES.files().values()}, own=False)

    def _own_files(self, variant_path: str) -> Iterable[tuple[Path, list[str]]]:
        """A file that cannot be read keeps its name, so that asking for it gives the fault and no other game."""
        for entry in filter(None, map(str.strip, variant_path.split(os.pathsep))):
            try:
                paths = files_named(lookup.as_path(Path(os.path.expanduser(entry.strip('"')))))
            except (Error, ValueError) as error:
                self.faults.append(error if isinstance(error, Error) else Error(f"`{entry}` is no path: {error}"))
                continue
            for path in paths:
                try:
                    if path.suffix.lower() == ".ini":
                        self.faults.append(Error(f"{path} is not YAML; `varengine import` converts its sections"))
                    elif (sort := Subject.read(path).category) is lookup.GAMES:
                        yield path, _titles(path)
                    elif len(paths) == 1:
                        self.faults.append(Error(f"{path} is a {sort.noun}, not a game"))
                except Error as error:
                    self.faults.append(error)
                    yield path, []

    def _add(self, games: dict[Path, list[str]], *, own: bool) -> None:
        stems = [(re.sub(r"\s+", "-", path.stem), path) for path in games]
        for stem, path in stems:
            if self._files.setdefault(_plain(stem), path) != path and own:
                self.faults.append(Error(f"{path} is hidden by {self._files[_plain(stem)]}, which has the same name"))
            self._offered[stem] = None
        for path, titles in games.items():
            for title in titles:
                self._files.setdefault(_plain(title), path)
                if title.isalnum() or (own and _plain(title)):
                    self._offered[_plain(title)] = None

    @property
    def offered(self) -> list[str]:
        """For a menu: every file's name, and the other names in one word."""
        return sorted(self._offered)

    def find(self, name: str) -> Path:
        if path := self._files.get(_plain(name)):
            return path
        hint = did_you_mean(name, self._offered, list_up_to=0) or "`uci` lists the names, and `VariantPath` adds files"
        raise Error(f"no variant is named `{name[:60]}`; {hint}")


def _titles(path: Path) -> list[str]:
    root = read_file(path)
    return [text for key in ("name", "aliases") if (node := root.get(key)) for text in texts_in(node)]
