about: A capture blows up the captor, and every piece but a pawn around it. Blowing up the enemy king wins.
tags: [pawn]
define:
  blast: c for c in {to} | around(to) if c == to or not c.pawn
  lands beside own king: any(c in (friend and royal) for c in around(to))
rules:
  atomic:
    about: >
      A capture also removes the captor, and every piece but a pawn on the cells around the one where it lands. A king
      cannot capture, and no capture may blow up the player's own king, so kings that touch are not in check. A move
      that blows up the enemy king is legal even in check.
    stage: removal
    require: not captures or not (mover.royal or lands beside own king)
    after: {if: captures, do: remove(blast)}
    safe: not royal_lost and (not in_check or not them.royals)
end:
  explosion:
    about: A player whose king is blown up loses.
    loses: any(starts(k) for k in royal) and not us.royals
tests:
  - {fen: 7k/8/pb6/n7/8/8/8/R6K, play: Rxa5, board: 7k/8/p7/8/8/8/8/7K}
