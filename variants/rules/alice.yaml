about: There are two boards. A piece moves on the one where it stands, and then crosses to the same cell of the other.
board: {copies: 2}
rules:
  alice:
    about: >
      The cell that a piece crosses to must be empty. Check is tested once it has crossed, but a king may not step
      into check on the board that it leaves either. There is no en passant. A piece is dropped on the first board,
      and crosses like any other.
    stage: transfer
    require: not en_passant and all(empty(twin(c)) for c in entered)
    after: {for: c in entered, do: "shift(c, twin(c))"}
    allow: not mover.royal or afterwards(suppose(shift(twin(to), to), not in_check))
tests:
  - {fen: 7k/8/8/8/8/8/8/K7, play: Kb1, board: 7k/8/8/8/8/8/8/8|8/8/8/8/8/8/8/1K6}
