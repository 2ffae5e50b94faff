# For the full board, extend this file with `board: 19x19` and a `setup` of nineteen empty rows.
name: Go
about: Two players place stones to surround points and each other, on nine by nine points.
source: The Tromp-Taylor rules, but without suicide

board: 9x9
look: {board: lines, colour: wood}
players: {black: up, white: up}
setup: 9/9/9/9/9/9/9/9/9[Ss]
parameters: {komi: 7} # and a half

pieces:
  stone:
    letter: S
    look: {shape: disc, size: 94}
    moves:
      about: >
        A stone is placed on an empty point. It takes every enemy group that has no liberty left: no empty point next
        to any of its stones, along a line. Stones never run out.
      drop: true
      capture: {cells: group(s) for s in neighbours(to) & enemy if liberties(s) == to}
      then: hand(stone)
      require:
        that: afterwards(liberties(to))
        about: The new stone's own group must have a liberty, once the taken stones are gone.

define:
  neighbours(c): around(c, orthogonal)
  group(s): connected(s, s.owner.pieces, orthogonal)
  liberties(s): c for member in group(s) for c in neighbours(member) if empty(c)
  empty points: c for c in cells if empty(c)
  # A point that both sides reach counts for both, and so for neither.
  area(side): count(connected(side.pieces, empty points, orthogonal))
  lead of black: area(black) - area(white) - komi

state:
  passes: {type: number, max: 2, about: How many passes in a row have just been made.}

rules:
  passing:
    about: A player may pass. Two passes in a row end the game.
    give: {pass: true}
    after: {set: {passes: passes + 1 if stays else 0}}
  superko:
    about: A stone may not be placed so that the board is as it has been before.
    allow: stays or board_repetitions == 1

end:
  score:
    about: >
      After two passes, a player scores their stones and the empty points that only those surround. White adds the
      komi, which is seven and a half unless the game sets another. The greater score wins.
    wins: passes == 2 and (lead of black > 0) == (us == black)

tests:
  - {name: the start, count: 82}
  - name: a ko may not be taken back at once
    fen: "9/9/9/9/9/9/1Ss6/Ss1s5/1Ss6[Ss]"
    play: S@c2
    board: "9/9/9/9/9/9/1Ss6/S1Ss5/1Ss6[Ss]"
    excludes: [S@b2]
  - name: but after a threat and its answer it may
    fen: "9/9/9/9/9/9/1Ss6/Ss1s5/1Ss6[Ss]"
    play: S@c2 S@g7 S@g6
    includes: [S@b2]
  - {name: no suicide, fen: "9/9/9/9/9/9/9/s8/1s7[Ss]", excludes: [S@a1]}
  - {name: one stone owns the board, play: S@e5 -- --, result: 1-0}
  - {name: the komi wins an empty board, play: -- --, result: 0-1}
