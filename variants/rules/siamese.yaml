about: Two pieces of one kind and colour move as one, by the same step, and leave the board together.
tags: [pawn]
define:
  alike(a, group): p for p in group if p.kind == a.kind and p.owner == a.owner
  paired: count(alike(mover, pieces)) == 2
  breaks a pair(v): count(alike(v, pieces)) == 1 and count(alike(v, victims)) == 1
rules:
  siamese:
    about: >
      While a side has exactly two pieces of a kind, they are a pair. Both move in one turn, by the same distance in
      the same direction, and neither can move unless the other can. When one is taken, the other leaves the board
      too. A king castles with one rook as usual.
    together:
      piece: one(p for p in alike(mover, pieces) if p != mover) if paired else none
      if: other.vector == vector
    after:
      for: v in victims
      if: breaks a pair(v) and not v.royal
      do: remove(alike(v, pieces))
  siamese promotion:
    about: When one pawn of a pair promotes, the other becomes the same kind.
    pieces: pawn
    after:
      if: partner.kind == mover.kind and not swaps
      cases:
        - {if: to.kind == mover.kind, do: [promote(partner), "become(to, partner)"]}
        - become(partner, to)
tests:
  - {fen: 7k/8/8/8/8/8/8/KN4N1, play: b1a3, board: 7k/8/8/8/8/N4N2/8/K7}
