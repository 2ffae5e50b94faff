about: >
  A piece that is taken is reborn after the next move. It goes as far from the cell where it was taken, and in the same
  direction, as that move went. If that cell is occupied or off the board, the piece is lost for good.
state:
  fallen: {type: kind, about: The piece that the last move took is waiting to be reborn.}
  grave: {type: cell, about: The cell where the waiting piece was taken is remembered for one move.}
rules:
  circe parrain:
    stage: rebirth
    after:
      - put(fallen, grave + vector)
      - set: {fallen: one(victims), grave: one(victims)}
tests:
  - {fen: 7k/8/8/n7/8/8/8/R6K, play: Rxa5 Kh7, board: 8/7k/8/R7/n7/8/8/7K}
