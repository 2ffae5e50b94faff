about: A piece that an enemy of its own kind observes cannot move or check. Kings are exempt.
rules:
  madrasi:
    pieces: not royal
    require: not any(p.kind == mover.kind and observes(p, from) for p in enemy)
tests:
  - {fen: r6k/8/8/8/8/8/8/R6K, from: a1, count: 0}
  - {name: a paralysed rook gives no check, fen: 7k/8/8/8/8/8/R7/r6K, check: false}
