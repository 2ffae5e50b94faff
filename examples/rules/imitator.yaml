about: >
  A marker copies every move, going as far in the same direction. A move is possible, and gives check, only if the
  marker stays on the board and crosses and lands on empty cells alone; the cell that the piece leaves counts as empty.
  No piece may land on the marker or slide across it.
parameters: {start: e4}
state:
  marker: {type: cell, initial: start, about: The marker starts on e4 unless the game names another cell.}
define:
  free(c): c == from or empty(c)
rules:
  imitator:
    require:
      - to != marker and marker not in path
      - free(marker + vector)
      - all(free(marker + (c - from)) for c in path)
    after: {set: {marker: marker + vector}}
tests:
  - {fen: 7k/8/4p3/8/8/8/8/R6K, from: a1, reaches: [a2, b1, c1, d1]}
