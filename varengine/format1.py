"""Opens pickles of format 1, which name modules that have since moved."""

import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# Each old module, with today's home of the names that pickles took from it.
MOVED_MODULES = {
    "varengine.authoring.causes": "varengine.explain.causes",
    "varengine.game.loading": __name__,
    "varengine.game.pgn_tree": "varengine.pgn.tree",
    "varengine.game.variant": "varengine.game.board",
    "varengine.search.problems.retraction": "varengine.problems.retraction",
    "varengine.search.problems.solving": "varengine.problems.solving",
    "varengine.search.problems": "varengine.problems",
}


class _MovedModule(ModuleType):
    """It imports the new module only when a pickle asks for a name."""

    def __getattr__(self, name: str) -> object:
        if name == "__path__":
            return []
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(MOVED_MODULES[self.__name__]), name)


def register_moved_modules() -> None:
    for name in MOVED_MODULES:
        sys.modules.setdefault(name, _MovedModule(name))


class _PickledRecipe:
    """A variant was pickled as the method `build` of such an object. `library` has each file as YAML nodes."""

    source: str
    rules: tuple[str, ...]
    pieces: tuple[tuple[str, str], ...]
    engine: str
    text: str | None
    library: Any

    def build(self) -> object:
        from varengine.game import recipe
        from varengine.game.load import load_recipe
        from varengine.storage.files import FileReader, FileRequest, SourceFile

        files = []
        for (folder, name, beside), (path, root) in self.library.opened.items():
            request = FileRequest(folder, name, None if beside is None else str(beside))
            files.append(SourceFile(request, str(path), os.path.realpath(path), root.span.source))
        return load_recipe(
            recipe.Recipe(self.source, self.rules, self.pieces, self.engine, self.text), FileReader(files)
        )


Recipe = _PickledRecipe  # the name that the pickles have
