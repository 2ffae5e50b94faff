"""The folder of a run. Each game is written down as it ends, so that a run can be taken up again."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from varengine.diagnostics import Error
from varengine.playtesting.identity import RunIdentity

JOURNAL = "games.jsonl"
MAX_HEADING_BYTES = 1000


def _heading(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def default_folder(parent: Path, stem: str, identity: RunIdentity) -> Path:
    """The folder that has this run already, whatever format named it, or else a new one."""
    usual = parent / f"{stem}-{identity.name[:8]}"
    if not usual.exists():
        for journal in sorted(parent.glob(f"{stem}-*/{JOURNAL}")):
            with suppress(OSError), journal.open("rb") as file:
                if identity.owns(_heading(file.readline(MAX_HEADING_BYTES))):
                    return journal.parent
    return usual


class Folder:
    """The journal's first line names the run. Each of the others is a game."""

    def __init__(self, path: Path, identity: RunIdentity) -> None:
        self.path, self.journal = path, path / JOURNAL
        with self._using():
            path.mkdir(parents=True, exist_ok=True)
            if not self.journal.exists():
                if any(path.iterdir()):
                    raise Error(f"{path} holds other files; name a new or empty folder")
                self.journal.write_bytes(json.dumps(identity.heading).encode() + b"\n")
            first, *self._lines = self.journal.read_bytes().split(b"\n")
            if not identity.owns(heading := _heading(first)):
                raise Error(f"{path} holds a playtest of other files or settings; name another folder")
            self._may_extend = identity.may_extend(heading)
            if self._lines[-1:] != [b""]:
                self._append("\n")

    def check_extension(self, games: int) -> None:
        """Raise unless more games may join those that are here. `games` is how many it has of each variant."""
        if not self._may_extend:
            raise Error(
                f"{self.path} was played by another version of varengine, so no games can be added to it; "
                f"ask for at most {games:,} to get its report, or name another folder"
            )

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
