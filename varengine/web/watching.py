"""Keeps a served game in step with its files."""

import hashlib
import json
import secrets
import threading
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from varengine.definition.stack import Library
from varengine.diagnostics import Error, FenError, VariantError
from varengine.game.board import Board
from varengine.game.variant import Variant
from varengine.storage.lookup import Category
from varengine.syntax.nodes import Mapping, Scalar
from varengine.syntax.reader import read_file
from varengine.web.bundle import bundle_of


class Edition(NamedTuple):
    """The game as its files were at one time."""

    variant: Variant
    version: str
    bundle: bytes


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class _WatchedLibrary(Library):
    """Reads every file afresh, and notes its stamp even if it turns out to be faulty."""

    def __init__(self) -> None:
        super().__init__()
        self.stamps: dict[Path, tuple[int, int] | None] = {}
        self.lacks_a_file = False

    def open(self, where: Category, name: Scalar, beside: Path | None) -> tuple[Path, Mapping]:
        if (key := (where.folder, name.text, beside)) not in self.opened:
            try:
                path = where.find(name.text, name.span if name.span.source.name else None, beside)
            except VariantError:
                self.lacks_a_file = True
                raise
            self.stamps[path] = _stamp(path)
            self.opened[key] = (path, read_file(path))
        return self.opened[key]

    def is_stale(self) -> bool:
        return self.lacks_a_file or any(_stamp(path) != stamp for path, stamp in self.stamps.items())


class Watcher:
    """`edition` is the last good game, and `fault` says what is wrong with the files now, if anything."""

    def __init__(self, board: Board) -> None:
        self._recipe, root = board.variant._recipe, board.root()
        self._fen = None if root == board.variant.board() else root.fen()
        self._moves = [move.uci() for move in board.move_stack]
        paths = [str(path.resolve()) for path, _ in self._recipe.library.opened.values()]
        # The browser keeps its game under this key, so an edit to the files must not change it.
        choice = (paths[:1], self._recipe.rules, self._recipe.pieces, self._fen, self._moves)
        self._key = hashlib.sha256(ascii(choice).encode()).hexdigest()[:16]
        self._lock = threading.Lock()
        self._library = _WatchedLibrary()
        self.edition, self.fault = self._edition(board), ""
        self._reload()

    def refresh(self) -> None:
        with self._lock:
            if self._library.is_stale():
                self._reload()

    def _reload(self) -> None:
        self._library = _WatchedLibrary()
        try:
            variant = replace(self._recipe, library=self._library).build()
            if variant != self.edition.variant:
                self.edition = self._edition(self._board(variant))
            self.fault = ""
        except Error as error:
            self.fault = str(error)

    def _board(self, variant: Variant) -> Board:
        """As much of the position that was asked for as the new rules allow."""
        try:
            board = variant.board(self._fen)
        except FenError:
            return variant.board()
        for move in self._moves:
            if move not in board.legal_moves:
                break
            board.push(move)
        return board

    def _edition(self, board: Board) -> Edition:
        version = secrets.token_hex(8)
        bundle = bundle_of(board) | {"key": self._key, "version": version}
        return Edition(board.variant, version, json.dumps(bundle).encode())
