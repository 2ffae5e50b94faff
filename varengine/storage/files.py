"""Reads the files of one game, and keeps each as it was read."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from varengine.diagnostics import Source, Span, VariantError
from varengine.storage.bundled import TEXT_PATH, Bundle, is_inside
from varengine.storage.confinement import Confinement
from varengine.storage.decoding import as_source, read_source
from varengine.storage.images import IMAGES, bundled_image, find_image, read_image
from varengine.storage.lookup import CATEGORIES, GAMES, Category, is_shipped, shipped_name


class FileRequest(NamedTuple):
    folder: str  # the `Category.folder` in which to look first, or `IMAGES`
    name: str
    beside: str | None  # the file that mentions it

    @property
    def category(self) -> Category:
        """An image has none."""
        return next(each for each in CATEGORIES if each.folder == self.folder)


class SourceFile(NamedTuple):
    request: FileRequest
    path: str
    real_path: str  # stacked rule files are told apart, and ordered, by this
    source: Source

    @property
    def is_image(self) -> bool:
        return self.request.folder == IMAGES


class FileReader:
    """`stored` files are used in place of those on the disk, and so are `shipped_texts`, by `shipped_name`.

    `within` confines the paths. A relative one that no file mentions starts from `start`, or else the working folder.
    `subject` is the file that the user asks about, if that is not the game's own. Errors quote it whatever it holds.
    """

    def __init__(
        self,
        stored: Iterable[SourceFile] = (),
        shipped_texts: Mapping[str, str] | None = None,
        *,
        within: Confinement | None = None,
        start: Path | None = None,
        subject: Path | None = None,
    ) -> None:
        self._within, self._start, self.subject = within, start, subject
        self._stored = {file.request: file for file in stored}
        self._shipped_texts = shipped_texts or {}
        self._read: dict[FileRequest, SourceFile] = {}
        self._failed = False
        self._bundles: dict[str, Bundle] = {}  # by path

    @property
    def files(self) -> tuple[SourceFile, ...]:
        """In the order in which they were first asked for."""
        return tuple(self._read.values())

    def read(self, request: FileRequest, span: Span | None = None) -> SourceFile:
        """`span` is where the request is written, for the error if there is no such file."""
        if request not in self._read:
            try:
                self._read[request] = (
                    self._stored.get(request) or self._from_bundle(request, span) or self._from_disk(request, span)
                )
            except VariantError:
                self._failed = True
                raise
        return self._read[request]

    def add_bundle(self, bundle: Bundle) -> None:
        """Let a bundle and its entries refer to its entries by name."""
        self._bundles[bundle.path] = bundle

    def _from_bundle(self, request: FileRequest, span: Span | None) -> SourceFile | None:
        if request.folder != IMAGES and request.category.shipped(request.name):
            return None
        for bundle in reversed(self._bundles.values()):
            if bundle.is_visible_from(request.beside or TEXT_PATH) and (entry := bundle.entry_for(request.name)):
                path, text = bundle.path_of(entry), bundle.texts[entry]
                source = bundled_image(text, Path(path), span) if request.folder == IMAGES else as_source(text, path)
                return SourceFile(request, path, bundle.real_path, source)
        return None

    def _game_folder(self) -> Path | None:
        """That of the first file, if that is a game of the user's."""
        first = next(iter(self._read.values()), None)
        if first is None or first.request.folder != GAMES.folder or is_shipped(Path(first.path)):
            return None
        return Path(first.path).parent

    def _from_disk(self, request: FileRequest, span: Span | None) -> SourceFile:
        beside = Path(request.beside) if request.beside is not None else self._start and self._start / TEXT_PATH
        if request.folder == IMAGES:
            path = find_image(request.name, span, beside.parent if beside else Path(), self._within)
            return SourceFile(request, str(path), os.path.realpath(path), read_image(path, span))
        path = request.category.find(request.name, span, beside, self._within, self._game_folder())
        text = self._shipped_texts.get(shipped_name(path) or "") if self._shipped_texts else None
        source = read_source(path) if text is None else Source(str(path), text)
        return SourceFile(request, str(path), os.path.realpath(path), source)

    def finds_the_same(self, files: Iterable[SourceFile]) -> bool:
        """Whether each request still leads to the same path and text.

        It stops at the first that does not. So it reads no file that loading the game would not read too.
        """
        try:
            for file in files:
                if any(is_inside(file.path, bundle) for bundle in (TEXT_PATH, *(each.path for each in self.files))):
                    self._read.setdefault(file.request, file)  # its bundle was compared earlier
                elif self.read(file.request) != file:
                    return False
        except VariantError:
            return False
        return True

    def is_stale(self) -> bool:
        """Whether a file has changed on the disk since it was read, or could not be read."""
        return self._failed or not FileReader(within=self._within, start=self._start).finds_the_same(self.files)
