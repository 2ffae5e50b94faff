"""The positions that `perft.py` and `search.py` time, and the other programs that they run beside ours.

A peer is built outside this project, and named by an option. A game without a peer is timed alone.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Case(NamedTuple):
    game: str
    label: str
    fen: str | None  # None is the start
    depth: int  # of its perft


KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
CASES = [
    Case("rococo", "start", None, 5),
    Case("rococo", "middle", "10/1rn1kqb1m1/1pp2p1pp1/3pb1p3/5n4/2B2P4/2P1Q1N3/1P1PP1PPP1/1MN2KB1R1/10 w", 4),
    Case("chess", "start", None, 6),
    Case("chess", "Kiwipete", KIWIPETE, 5),
    Case("chess", "middle", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
    Case("crazyhouse", "start", None, 5),
    Case("crazyhouse", "middle", "r2qk2r/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1P2/PPP2P1P/R1BQK2R[Bn] w KQkq - 0 8", 4),
    Case("atomic", "start", None, 5),
    Case("atomic", "Kiwipete", KIWIPETE, 4),
    Case("antichess", "start", None, 5),
    Case("antichess", "middle", "rn2kb1r/p2p1ppp/4p3/8/8/2N1P3/PP1P1P1P/R1B1K1NR w - - 0 10", 6),
    Case("capablanca", "start", None, 5),
    Case("capablanca", "middle", "r2bqkbc1r/pp1p2p1pp/2nap2pn1/2p2p4/4PP4/2NP2A1N1/PPP3PPPP/R2BQKBC1R w KQkq - 0 8", 4),
    Case("xiangqi", "start", None, 4),
    Case("xiangqi", "middle", "r1bakab2/8r/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1CN1C1N2/9/R1BAKABR1 w - - 0 6", 4),
    Case("shogi", "start", None, 5),
    Case("shogi", "middle", "ln1gk2nl/1r1s2g2/p1ppppspp/1p4p2/7P1/2P6/PPSPPPP1P/2G4R1/LN2KGSNL[Bb] w - - 0 9", 4),
]
LARGE_BOARDS = ("capablanca", "xiangqi", "shogi")


def parser_with_peers(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", nargs="*", help="all, if none is named")
    parser.add_argument("--rounds", type=positive, default=5, help="the round with the median ratio counts")
    parser.add_argument("--fairy-8x8", type=program, help="Fairy-Stockfish, built for boards of up to 8x8")
    parser.add_argument("--fairy-large", type=program, help="Fairy-Stockfish, built for large boards")
    return parser


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"`{text}` is no whole number above 0")
    return int(text)


def program(name: str) -> Path:
    if not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"`{name}` is no program that can be run")
    return Path(found).absolute()


def cases_of(parser: argparse.ArgumentParser, games: Sequence[str]) -> list[Case]:
    known = dict.fromkeys(case.game for case in CASES)
    if unknown := [game for game in games if game not in known]:
        parser.error(f"there are no positions for `{unknown[0]}`, only for {', '.join(known)}")
    return [case for case in CASES if case.game in (games or known)]


def fairy_stockfish_for(options: argparse.Namespace, game: str) -> Path | None:
    """None if that build was not given. It must list the game, or it would play chess instead, with no error."""
    option = "fairy-large" if game in LARGE_BOARDS else "fairy-8x8"
    found: Path | None = getattr(options, option.replace("-", "_"))
    if found and not re.search(rf"UCI_Variant.* var {game}\s", run([found], "uci\nquit\n")[0]):
        sys.exit(f"--{option}: {found} is no build of Fairy-Stockfish that plays {game}")
    return found


def uci_position(game: str, fen: str) -> str:
    return ("" if game == "chess" else f"setoption name UCI_Variant value {game}\n") + f"position fen {fen}\n"


def stay_on_one_core() -> None:
    """The cores of a shared machine differ in pace. The peers inherit this."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run(command: Sequence[str | Path], script: str = "", until: str = "") -> tuple[str, float]:
    """A program's output and its CPU seconds. Its input stays open up to a line that begins with `until`, if given."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdin and child.stdout
        child.stdin.write(script)
        child.stdin.flush()
        lines = []
        while until and (line := child.stdout.readline()) and not line.startswith(until):
            lines.append(line)
        child.stdin.close()
        output = "".join(lines) + child.stdout.read()
    if child.returncode:
        sys.exit(f"{command[0]} failed with status {child.returncode}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def median_by_ratio(rounds: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """A shared machine changes its pace, so each of our figures is compared with the peer's of the same round."""
    return sorted(rounds, key=lambda pair: pair[0] / pair[1])[len(rounds) // 2]
