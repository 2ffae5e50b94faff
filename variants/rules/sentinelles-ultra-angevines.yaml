# The limit: whether a game can reach a position is not decided in full. Only the necessary tests below are made, on
# material and pawns, so some unreachable positions pass. They are those of a game without sentinels, and with pawns
# that start on one rank. A captured king counts as a missing piece. A FEN itself is not tested.
about: Sentinelles, but a move or a check counts only if its outcome passes tests that a game could have reached it.
with: [sentinelles]
needs: [pawn]
tags: [bishop]
define:
  pawns(side): p for p in side.pieces if p.pawn
  started with(side, group): sum(count(starts(k, side)) for k in group)
  missing pawns(side): started with(side, pawn) - count(pawns(side))
  missing pieces(side): started with(side, kinds) - count(side.pieces)

  # A piece is a promoted one if the starting cells of its kind are used up by the pieces that come before it.
  # Bishops never change colour, so those of each colour are counted apart.
  colour fits(p, c): not p.bishop or c.colour == p.colour
  alike(p, q): q.kind == p.kind and colour fits(p, q)
  comes before(q, p): q.y < p.y or q.y == p.y and q.x < p.x
  alike before(p, side): count(alike(p, q) and comes before(q, p) for q in side.pieces)
  starting cells(p, side): count(colour fits(p, c) for c in starts(p.kind, side))
  promoted(p, side): not p.pawn and alike before(p, side) >= starting cells(p, side)
  material fits(side): count(promoted(p, side) for p in side.pieces) <= missing pawns(side)

  # A pawn changes file only by a capture, and gains a rank as it does. That limits the files where it can have begun.
  pawn starts(side): starts(one(pawn), side)
  greatest x: max(c.x for c in cells)
  ranks gained(p, side): abs(p.y - one(pawn starts(side)).y)
  least origin(p, side): max(p.x - ranks gained(p, side), 0)
  greatest origin(p, side): min(p.x + ranks gained(p, side), greatest x)
  # No run of files, from that of cell a to that of cell b, can have given more pawns than it has files.
  began within(p, side, a, b): least origin(p, side) >= a.x and greatest origin(p, side) <= b.x
  pawns within(side, a, b): count(began within(p, side, a, b) for p in pawns(side))
  run fits(side, a, b): b.x < a.x or pawns within(side, a, b) <= b.x - a.x + 1
  runs fit(side, a): all(run fits(side, a, b) for b in pawn starts(side))
  origins fit(side): all(runs fit(side, a) for a in pawn starts(side))

  # Each doubled pawn has captured. So has each pawn that is one too many for the files on one side of a cell.
  doubled(p, side): any(q.x == p.x and q.y < p.y for q in pawns(side))
  doubled pawns(side): count(doubled(p, side) for p in pawns(side))
  surplus before(c, side): max(0, count(p.x < c.x for p in pawns(side)) - c.x)
  surplus after(c, side): max(0, count(p.x > c.x for p in pawns(side)) - greatest x + c.x)
  surplus(c, side): surplus before(c, side) + surplus after(c, side)
  captures needed(side): max(doubled pawns(side), sum(surplus(c, side) for c in pawn starts(side)))
  pawns fit(side): origins fit(side) and captures needed(side) <= missing pieces(side.opponent)
rules:
  ultra angevines:
    about: >
      After a move, each side must have no more promoted pieces than it has pawns missing, bishops being counted by
      the colour of their cells. Its pawns must be able to have reached their files, by no more captures than the
      opponent has pieces missing. A capture of the king must pass these tests too, for it to be check.
    require: afterwards(all(material fits(side) and pawns fit(side) for side in players))
tests:
  - {name: the start is as usual, perft: [20, 400]}
  - name: a sentinel may double a pawn if a piece is missing
    fen: 7k/8/8/8/3N4/8/3P4/K7
    includes: [Nf5]
  - name: but not if all sixteen are there
    fen: rnbqkbnr/pppppppp/8/8/3N4/8/3P4/K7
    from: d4
    count: 0
  - name: no three pawns can come from two files
    fen: 7k/8/8/8/8/N7/PP6/7K
    from: a3
    count: 0
  - name: no pawn is left to account for a second queen
    fen: 7k/8/8/8/8/Q7/1PPPPPPP/QK6
    excludes: [a3a4]
  - name: the rook gives no check, since its sentinel on a3 would be impossible after it took the king
    fen: 8/8/8/8/8/R6k/PP6/K7 b
    check: false
  - {name: it does without the pawn on b2, fen: 8/8/8/8/8/R6k/P7/K7 b, check: true}
