about: A captured piece is reborn on its home cell, if that is empty. Kings are not.
tags: [pawn]
define:
  # A neutral piece is reborn as the opponent's would be.
  home side(v): v.owner if v.owner.plays else them
  start cells(v): starts(v, home side(v))
  steps(a, b): abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z)
  wrong colour(c, v): c.colour != v.colour and not v.pawn
  # Any cell of the right colour comes before the nearest of the wrong one.
  cost(c, v): steps(c, v) + 100 * wrong colour(c, v)
  least cost(v): min(cost(start, v) for start in start cells(v))
  best start(v): one(c for c in start cells(v) if cost(c, v) == least cost(v))
  far end(v): one(file(v) & seen_by(home side(v), last rank))
  home cell(v): best start(v) if start cells(v) else far end(v)
rules:
  circe:
    about: >
      A piece's home is the nearest cell on which its kind starts that has the colour of the cell where it was taken.
      A pawn's is just the nearest, which is on its file. A kind with no starting cell comes back on that file of its
      side's last rank. If the home is occupied, the piece is gone. A reborn rook may castle if its king still may.
    stage: rebirth
    after:
      for: v in victims
      let: {target: home cell(v)}
      if: not v.royal and empty(target)
      do: put(v, target)
      set: {target.may_castle: v.owner.plays}
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: Rxa5, board: 1n5k/8/8/R7/8/8/8/7K}
  - name: in a cube a pawn goes to the nearer level
    on: raumschach
    fen: 5/5/5/5/5|5/5/5/5/5|5/5/Pr3/5/5|5/5/5/5/5|5/5/5/5/5 b
    play: Cb3Ca3
    board: 5/5/5/5/5|5/5/5/P4/5|5/5/r4/5/5|5/5/5/5/5|5/5/5/5/5
