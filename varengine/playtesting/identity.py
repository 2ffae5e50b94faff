"""Tells whether a folder's games belong to a playtest, by the first line of its journal."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from varengine.diagnostics import Error
from varengine.game.access import loaded_of
from varengine.game.board import Variant
from varengine.game.load import load_recipe
from varengine.playtesting.games import Settings
from varengine.search.computer import PLAYER_VERSION
from varengine.storage.files import FileReader
from varengine.storage.lookup import is_shipped

FORMAT = 2
# What wrote the folders of format 1. `format1_files.json` has its shipped files, and must never change.
FORMAT_1_VERSION = "0.1.0"
FORMAT_1_PLAYER = 1


def _hash(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _hash_of_everything(release: str, variants: Sequence[Variant], settings: Settings) -> str:
    """It stands for all that the games follow from, but for the player. Paths are no part of that."""
    parts: list[object] = [release, asdict(settings)]
    for loaded in map(loaded_of, variants):
        recipe, texts = loaded.recipe, [file.source.text for file in loaded.files]
        arguments = [rule.partition(":")[2] for rule in recipe.rules]
        parts.append([recipe.text, texts, arguments, [letter for letter, _ in recipe.pieces], recipe.engine])
    return _hash(parts)


def _with_format_1_files(variant: Variant) -> Variant:
    shipped = json.loads(files(__package__).joinpath("format1_files.json").read_text(encoding="utf-8"))
    own = [file for file in loaded_of(variant).files if not is_shipped(Path(file.path))]
    return load_recipe(loaded_of(variant).recipe, FileReader(own, shipped))


class RunIdentity:
    """A folder *belongs* to a run with the same settings and the same files of the user's, and then gives its report.

    More games are added only if varengine, its shipped files and its player are the same too.
    """

    def __init__(self, variants: Sequence[Variant], settings: Settings) -> None:
        self._variants, self._settings = variants, settings
        self.name = _hash([asdict(settings), *([loaded_of(each).lasting_identity(), each.engine] for each in variants)])
        played_by = [PLAYER_VERSION, _hash_of_everything(version("varengine"), variants, settings)]
        self.heading = {"format": FORMAT, "run": self.name, "played_by": played_by}

    def owns(self, heading: object) -> bool:
        match heading:
            case {"format": int(number), "run": str(name)}:
                return number == FORMAT and name == self.name
            case {"run": str(name)}:
                return name == self._name_in_format_1()
        return False

    def may_extend(self, heading: dict[str, object]) -> bool:
        """For a heading that it owns."""
        return heading.get("played_by", [FORMAT_1_PLAYER, heading["run"]]) == self.heading["played_by"]

    def _name_in_format_1(self) -> str | None:
        try:
            variants = list(map(_with_format_1_files, self._variants))
        except Error:
            return None  # they need something that did not ship then
        return _hash_of_everything(FORMAT_1_VERSION, variants, self._settings)
