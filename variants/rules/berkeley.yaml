about: Pieces that no other piece attacks or guards are swept off the board. Kings stay.
define:
  observed(piece): any(observes(other, piece) for other in pieces)
rules:
  berkeley:
    about: >
      After each move, every piece but a king is removed unless some other piece attacks or guards it. That repeats
      until no more go, and only then is the move tested for check.
    settle: remove(p for p in pieces if not p.royal and not observed(p))
tests:
  - {name: rooks go first and then knights and rook's pawns, board: 2bqkb2/1pppppp1/8/8/8/8/1PPPPPP1/2BQKB2}
