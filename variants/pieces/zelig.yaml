# Gilman says only that the number of pieces with each move is limited. Here the limits are those of a chess army,
# they count a side's pieces of this kind, and a move that would pass one does not exist.
about: >
  It moves in a way that depends on the file where it starts, and only so many of its kind may share each way. On either
  edge file it slides any distance along a rank or file (on cubes, also up or down). On the second file from either edge
  it leaps in an L shape, two cells one way and one the other. On the third it slides any distance diagonally. On the
  files between, it slides any distance in any direction if it is nearer to the a-file than to the opposite edge, and
  otherwise steps one cell in any direction. It slides only over empty cells, but nothing blocks its leap. It may not
  end a move on an edge file if its side has two others of its kind on the two edge files, and likewise for the second
  and the third files. Nor may it end on any other file where its side has another of its kind.
letter: Z
boards: [squares, cubes]
define:
  fellow zeligs: p for p in us.pieces if p.kind == mover.kind and p != mover
  # The three outer files of each edge come in pairs, which give the same move.
  ends on paired file: min(to.x, opposite(to).x) < 3
  shares the move(p): p.x == to.x or p.x == opposite(to).x and ends on paired file
  limit: 2 if ends on paired file else 1
moves:
  like: querquisite
  if: count(p for p in fellow zeligs if shares the move(p)) < limit
tests:
  - {name: one queen, fen: 6k1/8/8/8/4Z3/8/8/1K1Z4, from: e4, reaches: [e3, e5, f3, f4, f5]}
  - {name: two rooks, fen: 6k1/8/8/8/1Z6/8/8/ZK5Z, from: b4, reaches: [c2, c6, d3, d5]}
  - {name: a rook may stay a rook, fen: 6k1/8/8/8/8/8/8/ZK5Z, includes: [a1a8, h1h7]}
