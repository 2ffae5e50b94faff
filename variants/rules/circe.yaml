about: A captured piece is reborn on its home cell, if that is empty. Kings are not.
tags: [pawn]
define:
  # A neutral piece is reborn as the opponent's would be.
  home side(v): v.owner if v.owner.plays else them
  # For a pawn the colour of the cell does not count.
  home cell(v): home(v, home side(v), v.kind, not v.pawn)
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
