about: >
  A piece moves as usual, but takes only as if it stood on a home cell, which must be empty unless it stands there. Its
  home cells are those where its side's pieces of its kind start. A pawn uses the one on its file. Any other piece that
  has several uses those of the colour on which it stands.
define:
  colour fits(c): c.colour == from.colour or count(starts(mover)) == 1
  usable(c): c in file(from) if mover.pawn else colour fits(c)
  homes: c for c in starts(mover) if usable(c)
rules:
  mars circe:
    imitate: {from: c for c in homes if empty(c) or c == from, only: capture, instead: occupied(from)}
tests:
  - {fen: 6k1/8/8/n7/3R1p2/8/8/7K, from: d4, captures: [a5]}
