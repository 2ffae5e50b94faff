"""The folder of a run. Each game is saved as it ends, so that an interrupted run can be resumed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from varengine.diagnostics import Error
from varengine.playtesting.identity import RunIdentity

GAMES_FILE = "games.jsonl"
MAX_HEADER_BYTES = 1000


def _parse_header(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def default_folder(parent: Path, stem: str, identity: RunIdentity) -> Path:
    """The folder that has this run already, whatever format named it, or else a new one."""
    usual = parent / f"{stem}-{identity.name[:8]}"
    if not usual.exists():
        for games_file in sorted(parent.glob(f"{stem}-*/{GAMES_FILE}")):
            with suppress(OSError), games_file.open("rb") as file:
                if identity.matches(_parse_header(file.readline(MAX_HEADER_BYTES))):
                    return games_file.parent
    return usual


class Folder:
    """The first line of the games file is a header that identifies the run. Each other line is a game."""

    def __init__(self, path: Path, identity: RunIdentity) -> None:
        self.path, self.games_file = path, path / GAMES_FILE
        with self._reporting_errors():
            path.mkdir(parents=True, exist_ok=True)
            if not self.games_file.exists():
                if any(path.iterdir()):
                    raise Error(f"{path} holds other files; name a new or empty folder")
                self.games_file.write_bytes(json.dumps(identity.header).encode() + b"\n")
            first, *self._lines = self.games_file.read_bytes().split(b"\n")
            if not identity.matches(header := _parse_header(first)):
                raise Error(f"{path} holds a playtest of other files or settings; name another folder")
            self._may_extend = identity.may_extend(header)
            if self._lines[-1:] != [b""]:  # the last line was cut short
                self._append("\n")

    def check_extension(self, games: int) -> None:
        """Raise unless more games may join those that are here. `games` is how many it has of each variant."""
        if not self._may_extend:
            raise Error(
                f"{self.path} was played by another version of varengine, so no games can be added to it; "
                f"ask for at most {games:,} to get its report, or name another folder"
            )

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise Error(f"cannot write in {self.path}: {getattr(error, 'strerror', None) or error}") from None

    def _append(self, text: str) -> None:
        with self.games_file.open("ab") as file:
            file.write(text.encode())

    def games(self) -> Iterator[tuple[int, int, list[str]]]:
        """The variant's index, the number and the moves of each game. A line that was cut short is skipped."""
        for line in self._lines:
            try:
                game = json.loads(line)
            except (ValueError, RecursionError):
                continue
            match game:
                case {"version": int(index), "game": int(number), "moves": str(moves)}:
                    yield index, number, moves.split()

    def save_game(self, index: int, number: int, moves: list[str]) -> None:
        with self._reporting_errors():
            self._append(json.dumps({"version": index, "game": number, "moves": " ".join(moves)}) + "\n")

    def write(self, name: str, text: str) -> None:
        with self._reporting_errors():
            (draft := self.path / f"{name}.part").write_text(text, encoding="utf-8", errors="replace")
            draft.replace(self.path / name)
