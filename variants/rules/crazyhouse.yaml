about: A captured piece joins the captor's hand, and can be dropped. A promoted piece goes back as a pawn.
tags: [pawn]
state:
  promoted:
    about: A pawn that has promoted is marked, since it goes to the hand as a pawn.
    per: piece
    type: flag
    mark: "~"
rules:
  hands:
    after:
      for: v in victims
      if: not v.royal
      cases:
        - {if: v.promoted, do: hand(one(pawn))}
        - hand(v)
  crazyhouse pieces:
    about: Instead of moving, a player may drop a piece from the hand onto any empty cell, as their own.
    pieces: not (royal or pawn)
    give: {drop: true}
  crazyhouse pawns:
    about: A pawn may not be dropped on the first or the last rank.
    pieces: pawn
    give: {drop: true, to: not (first rank or last rank)}
    after: {if: to and to.kind != mover.kind, set: {to.promoted: true}}
tests:
  - {fen: "7k/8/8/n7/8/8/8/R6K[]", play: Rxa5 Kg8, includes: [N@f6]}
