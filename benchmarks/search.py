"""The search's nodes a second of CPU time, beside Fairy-Stockfish's with its classical evaluation.

Run: python benchmarks/search.py [--fairy-8x8 PROGRAM] [--fairy-large PROGRAM] [GAME...]
Both count a node for each move that they make. Their searches differ, so this says nothing of their strength.
"""

import re
import sys
import time
from pathlib import Path

import peers

import varengine

SECONDS = 0.5


def our_speed(board: varengine.Board) -> float:
    began = time.process_time()
    nodes = varengine.best(board, time=SECONDS).nodes
    return nodes / (time.process_time() - began)


def peer_speed(program: Path, game: str, fen: str) -> float:
    """Its start-up is timed apart, and taken off."""
    setup = f"setoption name Use NNUE value false\n{peers.uci_position(game, fen)}"
    output, seconds = peers.run([program], f"{setup}go movetime {SECONDS * 1000:.0f}\n", until="bestmove")
    start_up = peers.run([program], f"{setup}go depth 1\n", until="bestmove")[1]
    if not (counts := re.findall(r" nodes (\d+)", output)):
        sys.exit(f"{program} gave no count of nodes for {game}")
    return int(counts[-1]) / (seconds - start_up)


def main() -> None:
    parser = peers.parser_with_peers(__doc__)
    options = parser.parse_args()
    cases, rounds = peers.cases_of(parser, options.games), range(options.rounds)
    peers.stay_on_one_core()
    print("| Game | Position | Ours, k/s | Peer, k/s | Ratio |\n|---|---|--:|--:|--:|")
    for game, label, fen, _ in cases:
        board = varengine.load(game).board(fen)
        # This also compiles the search, so that is not timed.
        if varengine.best(board, time=SECONDS).ends_in is not None:
            continue  # both searches stop at a forced mate, too soon to be timed
        if game != "rococo" and (program := peers.fairy_stockfish_for(options, game)):
            ours, theirs = peers.median_by_ratio(
                [(our_speed(board), peer_speed(program, game, board.fen())) for _ in rounds]
            )
            beside = f"{theirs / 1000:,.0f} | {ours / theirs:.2f}"
        else:
            ours, beside = sorted(our_speed(board) for _ in rounds)[len(rounds) // 2], " | "
        print(f"| {game} | {label} | {ours / 1000:,.0f} | {beside} |", flush=True)


if __name__ == "__main__":
    main()
