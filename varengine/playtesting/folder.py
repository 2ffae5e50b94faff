"""The folder of a run. Each game is written down as it ends, so that a run can be taken up again."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from varengine.diagnostics import Error
from varengine.game.variant import Variant
from varengine.playtesting.games import Settings

JOURNAL = "games.jsonl"


def fingerprint(variants: Sequence[Variant], settings: Settings) -> str:
    """It stands for all that the games follow from. Paths are no part of that."""
    parts: list[object] = [version("varengine"), asdict(settings)]
    for variant in variants:
        recipe = variant._recipe
        texts = [root.span.source.text for _, root in recipe.library.opened.values()]
        arguments = [rule.partition(":")[2] for rule in recipe.rules]
        parts.append([recipe.text, texts, arguments, [letter for letter, _ in recipe.pieces], recipe.engine])
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


class Folder:
    """The journal's first line names the run. Each of the others is a game."""

    def __init__(self, path: Path, run: str) -> None:
        self.path, self.journal = path, path / JOURNAL
        heading = json.dumps({"run": run}).encode()
        with self._using():
            path.mkdir(parents=True, exist_ok=True)
            if not self.journal.exists():
                if any(path.iterdir()):
                    raise Error(f"{path} holds other files; name a new or empty folder")
                self.journal.write_bytes(heading + b"\n")
            first, *self._lines = self.journal.read_bytes().split(b"\n")
            if first.strip() != heading:
                raise Error(f"{path} holds a playtest of other files or settings; name another folder")
            if self._lines[-1:] != [b""]:
                self._append("\n")

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise Error(f"cannot write in {self.path}: {getattr(error, 'strerror', None) or error}") from None

    def _append(self, text: str) -> None:
        with self.journal.open("ab") as file:
            file.write(text.encode())

    def games(self) -> Iterator[tuple[int, int, list[str]]]:
        """The version, number and moves of each. A line that was cut short is passed over."""
        for line in self._lines:
            try:
                game = json.loads(line)
            except (ValueError, RecursionError):
                continue
            match game:
                case {"version": int(index), "game": int(number), "moves": str(moves)}:
                    yield index, number, moves.split()

    def keep(self, index: int, number: int, moves: list[str]) -> None:
        with self._using():
            self._append(json.dumps({"version": index, "game": number, "moves": " ".join(moves)}) + "\n")

    def write(self, name: str, text: str) -> None:
        with self._using():
            (draft := self.path / f"{name}.part").write_text(text, encoding="utf-8", errors="replace")
            draft.replace(self.path / name)
