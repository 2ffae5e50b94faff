about: A piece that captures becomes a pawn.
needs: [pawn]
rules:
  pawnhub:
    about: >
      After a capture, a piece other than a king becomes a pawn. If it stands where pawns promote, it does so at once.
    stage: transformation
    pieces: not (royal or pawn)
    after: {if: captures, do: ["become(mover, pawn)", promote(mover)]}
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: Rxa5, board: 7k/8/8/P7/8/8/8/7K}
