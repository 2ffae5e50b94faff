about: >
  A piece that takes goes up one step in the order pawn, knight, bishop, rook, queen, and one that moves without taking
  goes down one. A queen goes no higher and a pawn no lower. Any other piece becomes a queen when it takes and a pawn
  when it does not, but royal pieces never change.
needs: [pawn, knight, bishop, rook, queen]
define:
  higher: {pawn: knight, knight: bishop, bishop: rook, not (pawn or knight or bishop): queen}
  lower: {queen: rook, rook: bishop, bishop: knight, not (queen or rook or bishop): pawn}
rules:
  einstein:
    stage: before promotion
    pieces: not royal
    after: become(mover, higher(mover) if captures else lower(mover))
tests:
  - {play: Nf3, board: rnbqkbnr/pppppppp/8/8/8/5P2/PPPPPPPP/RNBQKB1R}
