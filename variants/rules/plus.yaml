# A borrowed capture is never en passant.
about: A piece on a centre cell also captures as if it stood on any other centre cell that is empty.
parameters:
  centre: c for c in cells if distance(c, opposite(c)) <= 1
board:
  zones: {plus cells: centre}
define:
  open to the mover(c): empty(c) and c.board == from.board
rules:
  plus:
    imitate:
      from: c for c in plus cells if from in plus cells and open to the mover(c)
      only: capture
tests:
  - {fen: 7k/5p2/8/8/3N4/8/8/K7, from: d4, captures: [f7]}
