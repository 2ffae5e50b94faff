"""What a rule costs where it does not apply: chess with rules that change no move, beside plain chess.

Run: python benchmarks/rule_cost.py
"""

import sys
import time

import varengine

ROUNDS, DEPTH = 15, 4
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
RULES = (
    "safe: not in_check and not royal_lost",
    "safe: not (royal_lost or in_check)",
    "settle: remove(p for p in pieces if false)",
    "settle: remove(p for p in pieces & pawn if p.rank == 8)",
    "settle: remove(p for p in pieces & king if p in e4-e5)",
    "settle: {if: count(pieces) > 40, do: remove(a1)}",
    "settle: remove(p for p in pieces & queen if count(pieces & queen) > 6)",
    "settle: remove(p for p in pieces if count(pieces) > 40)",
)


def count(board: varengine.Board) -> tuple[int, float]:
    began = time.process_time()
    return board.perft(DEPTH), time.process_time() - began


if __name__ == "__main__":
    plain = varengine.load("chess").board(KIWIPETE)
    print("| Rule | Share of plain chess's speed |\n|---|--:|")
    for rule in sys.argv[1:] or RULES:
        board = varengine.loads(f"name: Idle\nextends: chess\nrules:\n  idle:\n    {rule}\n").board(KIWIPETE)
        rounds = [(count(board), count(plain)) for _ in range(ROUNDS)]
        (leaves, seconds), (plain_leaves, plain_seconds) = map(min, zip(*rounds, strict=True))
        if leaves != plain_leaves:
            sys.exit(f"`{rule}` changes the count")
        print(f"| `{rule}` | {plain_seconds / seconds:.3f} |", flush=True)
