about: The cell that a piece leaves becomes a hole for good.
rules:
  haaner:
    about: >
      No piece may land on a hole or slide across it, but leaps pass over. The cell of a pawn taken en passant stays
      open.
    stage: terrain
    after: block(vacated)
tests:
  - {play: b4 e6, excludes: [Ba3, Bb2]}
