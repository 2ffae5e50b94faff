# A piece's home is its nearest starting cell of the colour on which it was taken; a pawn's is just the nearest.
# A kind that has no starting cell comes back on its side's last rank. A reborn rook may castle if its king still may.
about: A captured piece is reborn on its home cell, if that is empty. Kings are not.
tags: [pawn]
define:
  side(v): v.owner if v.owner.plays else them
  gap(c, v): abs(c.x - v.x) + abs(c.y - v.y) + abs(c.z - v.z) + 100 * (c.colour != v.colour and not v.pawn)
  nearest(v, homes): one(c for c in homes if gap(c, v) == min(gap(d, v) for d in homes))
  home(v): nearest(v, starts(v, side(v))) if starts(v, side(v)) else one(file(v) & seen_by(side(v), last rank))
rules:
  circe:
    stage: 30
    after:
      for: v in victims
      if: not v.royal
      do: {for: c in home(v), if: empty(c), do: "put(v, c)", set: {c.may_castle: v.owner.plays}}
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: Rxa5, board: 1n5k/8/8/R7/8/8/8/7K}
  - name: in a cube a pawn goes to the nearer level
    on: raumschach
    fen: 5/5/5/5/5|5/5/5/5/5|5/5/Pr3/5/5|5/5/5/5/5|5/5/5/5/5 b
    play: Cb3Ca3
    board: 5/5/5/5/5|5/5/5/P4/5|5/5/r4/5/5|5/5/5/5/5|5/5/5/5/5
