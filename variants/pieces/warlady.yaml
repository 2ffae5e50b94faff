# The queen of chevron ranks.
# A chevron rank rises towards the middle file and falls beyond it. On its owner's left that is how the board's own
# coordinates run, so the course only sets a jump back by one cell for each file that it gains on the right.
# Any piece of a square board gets its chevron form from `course: {like: warlady}`.
about: >
  It slides any distance over empty cells, along its file, its chevron rank or a chevron diagonal. Its chevron ranks are
  rows of touching cells that slant forward from both sides of the board and meet on the middle file, so each side has
  its own. A chevron diagonal goes one file sideways and one chevron rank forward or backward at each step, always the
  same way. Both kinds of line bend where they cross the middle file.
letter: Y
boards: hexagons
moves: {slide: any}
define:
  distance to middle(column): abs(column - width // 2)
  outward gain: distance to middle(x + dx) - distance to middle(x)
course:
  squares: true
  land: here + (heading + backward * ((outward gain + dx * forward.dy) // 2))
tests:
  - on: glinski
    fen: 1/3/5/7/9/4P6/3PY6/3PP6/3P7/11/11
    from: e5
    reaches: [f5, g3, h1, f6, g5, h4, i3, k2, l1, f7, g7, h7, i7, k7]
