"""What each command does to the options, the game and the position."""

from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from varengine.diagnostics import Error, did_you_mean
from varengine.game.board import Board
from varengine.game.load import load
from varengine.pgn.tags import UNTAGGED, shipped_game
from varengine.protocols.uci import answers
from varengine.protocols.uci.jobs import Counting, Job, Thinking
from varengine.protocols.uci.names import Names
from varengine.protocols.uci.options import Options, option_lines, read_setting
from varengine.protocols.uci.orders import read_order
from varengine.protocols.uci.output import Output
from varengine.protocols.uci.positions import Positions
from varengine.search.computer import Computer, computer_for

START = ["startpos"]


class Engine:
    """It keeps what it was told, right or wrong. A wrong variant or position is an error whenever it is needed."""

    def __init__(self, output: Output, variant_path: str = "", backend: str = "native") -> None:
        self._output, self._backend = output, backend
        self._options = self._defaults = Options(shipped_game(UNTAGGED) or UNTAGGED, variant_path)
        self._names = Names(variant_path)
        if self._names.faults:
            raise self._names.faults[0]
        self._position = START
        self._positions: Positions | None = None
        self._commands: dict[str, Callable[[str], object]] = {
            "uci": lambda _: self._introduce(),
            "isready": lambda _: self._get_ready(),
            "setoption": self._set_option,
            "load": lambda path: self._set_option(f"name VariantPath value {path}"),
            "ucinewgame": lambda _: self._forget_files(),
            "position": self._set_position,
            "d": lambda _: output.say(answers.description(self._board())),
            **dict.fromkeys(("stop", "ponderhit", "debug", "register"), lambda _: None),
        }

    def obey(self, command: str, rest: str, arrival: float) -> Job | None:
        """Carry out a command, or give the job that a `go` asks for."""
        try:
            if command == "go":
                return self._job(rest.split(), arrival)
            if command not in self._commands:
                hint = did_you_mean(command, [*self._commands, "go", "quit"], list_up_to=20)
                raise Error(f"no command is named `{command[:40]}`; {hint}")
            self._commands[command](rest)
        except Error as error:
            self._output.complain(error)
            if command == "go" and "perft" not in rest.split():
                self._output.say(answers.bestmove_line(None))
        return None

    def _game(self) -> Positions:
        if self._positions is None:
            variant = load(self._names.find(self._options.variant), engine=self._backend)
            self._positions = Positions(variant, self._output.remark, castles_onto=self._options.castles_onto)
        return self._positions

    def _board(self) -> Board:
        return self._game().read(self._position)

    def _computer(self) -> Computer:
        return computer_for(self._game().variant, self._options.memory)

    def _forget_files(self) -> None:
        self._positions = None

    def _introduce(self) -> None:
        identity = [f"id name varengine {version('varengine')}", "id author the varengine authors", ""]
        self._output.say("\n".join([*identity, *option_lines(self._defaults, self._names.offered), "uciok"]))

    def _get_ready(self) -> None:
        try:
            self._computer()
        except Error as error:
            self._output.complain(error)
        self._output.say("readyok")

    def _set_option(self, text: str) -> None:
        option, value = read_setting(text)
        if not option.field:
            return
        before = self._options
        change: dict[str, Any] = {option.field: option.read(value)}
        self._options = options = replace(before, **change)
        if option.field in ("variant", "variant_path") or options.castles_onto != before.castles_onto:
            self._forget_files()
        if option.field == "variant_path":
            self._names = Names(options.variant_path)
            for fault in self._names.faults:
                self._output.complain(fault)
        if option.field == "variant":
            self._position = self._position if options.variant == before.variant else START
            self._output.say(answers.variant_line(options.variant, self._game().read(START)))

    def _set_position(self, text: str) -> None:
        self._position = text.split()
        self._board()

    def _job(self, words: list[str], arrival: float) -> Job:
        order, board = read_order(words), self._board()
        if "perft" in order.numbers:
            return Counting(board, order.numbers["perft"], self._options.threads, self._output.say)
        return Thinking(self._computer(), board, order, self._options, self._output, arrival)
