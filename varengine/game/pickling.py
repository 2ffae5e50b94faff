"""What a pickle holds of a variant: plain values only, so that it names none of the classes that may yet change."""

from typing import Any, TypeAlias

from varengine.diagnostics import Error, Source
from varengine.game.recipe import Recipe
from varengine.storage.files import FileReader, FileRequest, SourceFile

FORMAT = 2  # `varengine/format1.py` reads the first
PickledRecipe: TypeAlias = dict[str, Any]


def pack_recipe(recipe: Recipe, files: tuple[SourceFile, ...]) -> PickledRecipe:
    rows = [(*file.request, file.path, file.real_path, file.source.name, file.source.text) for file in files]
    return {"format": FORMAT, "recipe": recipe._asdict(), "files": rows}


def unpack_recipe(pickled: PickledRecipe) -> tuple[Recipe, FileReader]:
    if pickled["format"] > FORMAT:
        raise Error(f"this pickle has format {pickled['format']}, which needs a newer varengine")
    files = [
        SourceFile(FileRequest(folder, name, beside), path, real_path, Source(label, text))
        for folder, name, beside, path, real_path, label, text in pickled["files"]
    ]
    return Recipe(**pickled["recipe"]), FileReader(files)
