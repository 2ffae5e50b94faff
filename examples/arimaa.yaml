# Each step is a move, and so is a whole push or pull. A pass ends a turn of fewer than four steps.
# Steps cannot be taken back, so a player who steps into a position from which no turn may end has no move, and loses.
name: Arimaa
about: Animals push and pull each other into traps, and clear the way for a rabbit.
author: Omar Syed and Aamir Syed
year: 2002

board:
  size: 8x8
  zones: {traps: [c3, f3, c6, f6]}
look: {board: plain, zones: {traps: red}}
players:
  gold: {forward: up, colour: white}
  silver: {forward: down, colour: black}
setup: 8/8/8/8/8/8/8/8[EMHHDDCCRRRRRRRRemhhddccrrrrrrrr]

pieces:
  elephant: {letter: E, look: king, values: {strength: 6}, like: cat}
  camel: {letter: M, look: queen, values: {strength: 5}, like: cat}
  horse: {letter: H, look: rook, values: {strength: 4}, like: cat}
  dog: {letter: D, look: bishop, values: {strength: 3}, like: cat}
  cat:
    letter: C
    look: knight
    values: {strength: 2}
    moves:
      step: orthogonal
      capture:
        - {by: push, along: orthogonal, if: victim.strength < mover.strength}
        - {by: pull, along: orthogonal, if: victim.strength < mover.strength}
  rabbit: {letter: R, look: pawn, values: {strength: 1}, moves: {step: [forward, sideways], only: move}}

define:
  guarded(p): any(q.owner == p.owner for q in around(p, orthogonal))
  placing: any(in_hand(k) for k in kinds)
  between turns: all(side.spent == 0 for side in players)
  has rabbit(side): side.pieces & rabbit or in_hand(rabbit, side)

rules:
  set-up:
    about: Gold's first turn places all its pieces on its first two ranks, in any order. Silver's does the same.
    give: {drop: true, to: first 2 ranks}
    prefer: drops
  turn:
    about: >
      A turn has one to four steps, by any of the player's pieces. A push or a pull counts as two. After at least one
      step, the player may pass to end the turn.
    turn:
      budget: 4
      cost: 0 if drops or stays else 2 if pushes or pulls else 1
      ends: stays or drops and not placing
    give: {pass: true, if: spent > 0}
  freezing:
    about: A piece cannot move while a stronger enemy stands beside it, unless a friend does too.
    immobilize: {reach: orthogonal, if: victim.strength < freezer.strength and not guarded(victim)}
  traps:
    about: A piece on a trap is removed at once, unless a friend stands beside it.
    settle: remove(p for p in pieces if p in traps and not guarded(p))
  repetition:
    about: >
      A turn must change the position. It may not leave a position that has stood twice before with the same player
      to move.
    allow:
      - not ends_turn or afterwards(changed_this_turn)
      - repetitions < 3

end:
  goal:
    about: At the end of a turn, a player with a rabbit on the far rank wins. If both have one, the one who moved wins.
    wins: between turns and any(p in last rank for p in us.pieces & rabbit)
  elimination:
    about: At the end of a turn, a player without rabbits loses. If neither has any, the one who moved wins.
    wins: between turns and not has rabbit(them)
  no_moves: loss

tests:
  - {name: six kinds on sixteen cells, count: 96}
  - {name: the usual first steps, fen: "rrrrrrrr/hdcemcdh/8/8/8/8/HDCMECDH/RRRRRRRR[] w - - 0 2", count: 8}
  - {name: a push, fen: r7/8/8/8/2d5/2E5/2C5/R7, play: c3c4/c5, board: "r7/8/8/2d5/2E5/8/2C5/R7[]"}
  - {name: into a trap, fen: r7/8/8/2d5/2E5/8/1C6/R7, play: c4c5/c6, board: "r7/8/8/2E5/8/8/1C6/R7[]"}
  - {name: a pull, fen: r7/8/8/2d5/2E5/8/8/R7, play: c4d4/c5, board: "r7/8/8/8/2dE4/8/8/R7[]"}
  - {name: no push as the fourth step, fen: r7/8/8/2d5/2E5/8/8/R7, play: a1a2 a2a3 a3a4, excludes: [c4c5/b5]}
  - {name: a frozen cat, fen: r7/8/8/3d4/3C4/8/8/R7, from: d4, count: 0}
  - {name: a turn must change the position, fen: r7/8/8/8/3C4/8/8/R7, play: d4d5 d5d4, excludes: ["--"]}
  - name: no third repetition
    fen: r6c/8/8/8/3C4/8/8/R7
    play: d4d5 -- h8h7 -- d5d4 -- h7h8 -- d4d5 -- h8h7 -- d5d4 -- h7h8
    excludes: ["--"]
  - {name: a rabbit reaches the goal, fen: r7/7R/8/8/8/8/8/8, play: h7h8 --, result: 1-0}
  - {name: the last rabbit is trapped, fen: 8/8/8/2r5/2E5/8/8/R7, play: c4c5/c6 --, result: 1-0}
