about: >
  A piece that takes must go on, in the same turn, with a move that the taken piece could have made from there without
  capturing or castling. If there is no such move, it cannot take. A pawn promotes only where the whole move ends.
define:
  onward: m.to for m in reach(one(victims), to, them) if not m.captures and not m.castles
rules:
  take and make:
    stage: before promotion
    after:
      if: captures
      choose: c in onward
      do: ["shift(to, c)", promote(c)]
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: a1a5/b7, board: 7k/1R6/8/8/8/8/8/7K}
  - {name: a pawn that goes on does not promote, fen: n6k/1P6/8/8/8/8/8/7K, play: b7a8/b6, board: 7k/8/1P6/8/8/8/8/7K}
