"""Perft beside hand-written peers: CPU time in the same run, on one thread, without a hash table.

Run: python benchmarks/perft.py [--fairy-8x8 PROGRAM] [--fairy-large PROGRAM] [--stockfish PROGRAM] [GAME...]
Rococo's peer is rococo_perft.c, which needs a C compiler.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import peers

import varengine
from varengine.game.access import loaded_of, position_of
from varengine.game.perft import count_leaves

# For a FEN and a depth: the leaves, and the CPU seconds.
Peer = Callable[[str, int], tuple[int, float]]
MOST_MOVES_MADE = 30_000_000  # a larger count is timed with every move made at one ply less


def uci_peer(program: Path, game: str, fen: str, depth: int) -> tuple[int, float]:
    """Its start-up is timed apart, and taken off."""
    output, seconds = peers.run([program], f"{peers.uci_position(game, fen)}go perft {depth}\nquit\n")
    start_up = peers.run([program], f"{peers.uci_position(game, fen)}go perft 1\nquit\n")[1]
    if "Nodes searched:" not in output:
        sys.exit(f"{program} gave no count for {game}")
    return int(output.split("Nodes searched:")[1].split()[0]), seconds - start_up


def rococo_peer(program: Path, fen: str, depth: int) -> tuple[int, float]:
    output, seconds = peers.run([program, *fen.split()[:2], str(depth)])
    return int(output), seconds


def peers_of(game: str, options: argparse.Namespace, folder: Path) -> Iterator[tuple[str, Peer]]:
    if game == "rococo":
        program = options.rococo or folder / "rococo_perft"
        if not program.exists():
            peers.run(["cc", "-O3", "-march=native", "-o", program, Path(__file__).with_name("rococo_perft.c")])
        yield "C", partial(rococo_peer, program)
    elif fairy := peers.fairy_stockfish_for(options, game):
        yield "Fairy-Stockfish", partial(uci_peer, fairy, game)
    if game == "chess" and options.stockfish:
        yield "Stockfish", partial(uci_peer, options.stockfish, game)


def our_speed(board: varengine.Board, depth: int, *, makes_last_moves: bool) -> tuple[int, float]:
    """The leaves, and how many of them a second. The engine is compiled before the clock starts."""
    pool = loaded_of(board.variant).perft.long_pool()
    began = time.process_time()
    [leaves] = count_leaves(pool, [position_of(board)], depth, makes_last_moves=makes_last_moves)
    return leaves, leaves / (time.process_time() - began)


def compare(case: peers.Case, peer: Peer, rounds: int) -> tuple[float, float, float]:
    """Leaves a second: ours and the peer's. And then ours with every move made, as a multiple of the peer's."""
    board, counting, making = varengine.load(case.game).board(case.fen), [], []
    for _ in range(rounds):
        leaves, ours = our_speed(board, case.depth, makes_last_moves=False)
        expected, seconds = peer(board.fen(), case.depth)
        if leaves != expected:
            sys.exit(f"{case.game} {case.label}: we count {leaves}, and the peer {expected}")
        _, made = our_speed(board, case.depth - (leaves > MOST_MOVES_MADE), makes_last_moves=True)
        counting.append((ours, leaves / seconds))
        making.append((made, leaves / seconds))
    made, beside_made = peers.median_by_ratio(making)
    return *peers.median_by_ratio(counting), made / beside_made


def chart(rows: list[tuple[str, float]]) -> str:
    unit, left = 400 / max(ratio for _, ratio in rows), 260
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for index, (label, ratio) in enumerate(rows):
        y = 10 + 24 * index
        parts.append(f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{label}</text>')
        parts.append(f'<rect x="{left}" y="{y}" width="{ratio * unit:.0f}" height="18" fill="#4a7fb5"/>')
        parts.append(f'<text x="{left + ratio * unit + 6:.0f}" y="{y + 14}">{ratio:.1f}×</text>')
    bottom = 14 + 24 * len(rows)
    parts.append(f'<path d="M{left + unit:.0f} 4V{bottom}" stroke="#c33" stroke-dasharray="4"/>')
    parts.append(f'<text x="{left + unit:.0f}" y="{bottom + 14}" text-anchor="middle">the peer</text>')
    font = 'font-family="sans-serif" font-size="13"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{bottom + 24}" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = peers.parser_with_peers(__doc__)
    parser.add_argument("--stockfish", type=peers.program, help="a second peer for chess")
    parser.add_argument("--rococo", type=peers.program, help="rococo_perft.c, if you have built it yourself")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    options = parser.parse_args()
    cases, rows = peers.cases_of(parser, options.games), []
    if options.chart and (options.chart.is_dir() or not os.access(options.chart.parent, os.W_OK)):
        parser.error(f"--chart: {options.chart} cannot be written")
    peers.stay_on_one_core()
    print("| Game | Position | Depth | Peer | Ours, M/s | Peer, M/s | Ratio | Ratio with every move made |")
    print("|---|---|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            if not (named_peers := list(peers_of(case.game, options, Path(folder)))):
                _, ours = our_speed(varengine.load(case.game).board(case.fen), case.depth, makes_last_moves=False)
                print(
                    f"| {case.game} | {case.label} | {case.depth} | none given | {ours / 1e6:.0f} | | | |", flush=True
                )
            for name, peer in named_peers:
                ours, theirs, made = compare(case, peer, options.rounds)
                figures = f"{ours / 1e6:.0f} | {theirs / 1e6:.1f} | {ours / theirs:.2f} | {made:.2f}"
                print(f"| {case.game} | {case.label} | {case.depth} | {name} | {figures} |", flush=True)
                rows.append((f"{case.game}, {case.label} ({name})", ours / theirs))
    if options.chart and rows:
        options.chart.write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
