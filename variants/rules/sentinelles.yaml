about: A piece other than a pawn leaves a pawn behind when it moves.
needs: [pawn]
parameters: {most: count(starts(pawn))}
define:
  own pawns: count(p.pawn for p in mover.owner.pieces)
rules:
  sentinelles:
    about: >
      When a piece other than a pawn leaves a cell that is not on the first or last rank, a pawn of its side appears
      there. None does if the side has as many pawns as it may: as many as it starts with, unless the game sets
      another limit.
    stage: addition
    pieces: not pawn
    after:
      if: from not in (first rank or last rank) and own pawns < most
      do: put(pawn, from, mover.owner)
tests:
  - {fen: 7k/8/8/8/3N4/8/8/K7, play: Nf5, board: 7k/8/8/5N2/3P4/8/8/K7}
