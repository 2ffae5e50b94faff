about: After a capture the captor goes on with a quiet move of its victim. A pawn promotes only where it ends.
define:
  onward: m.to for m in reach(one(victims), to, them) if not m.captures and not m.castles
rules:
  take and make:
    stage: -1
    after:
      if: captures
      choose: c in onward
      do: ["shift(to, c)", promote(c)]
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: a1a5/b7, board: 7k/1R6/8/8/8/8/8/7K}
  - {name: a pawn that goes on does not promote, fen: n6k/1P6/8/8/8/8/8/7K, play: b7a8/b6, board: 7k/8/1P6/8/8/8/8/7K}
