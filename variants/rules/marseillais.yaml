# With `opening: 2`, the first turn has two moves as well, as in the game's first form.
about: A turn has two moves, but the game's first turn has one. A check ends the turn.
parameters: {opening: 1}
rules:
  marseillais:
    about: >
      A player makes two moves in a turn, with one piece or with two, and each must be legal by itself. A first move
      that gives check ends the turn. Every double step of the opponent's turn may be taken en passant, but such a
      capture must be the turn's first move, or follow another.
    turn:
      budget: opening if move_number == 1 and us == first_player else 2
      ends: them.in_check
    allow: not en_passant or spent == 0 or last_move.en_passant
tests:
  - {name: the start, perft: [20, 400]}
  - {name: two moves follow the first, play: e4 e5 Nf6 Nf3, includes: [Nxe5]}
  - {name: a check ends the turn, play: e4 f6 a6 Qh5, legal: [g6]}
  - name: en passant outlasts the second move
    fen: 7k/3p4/8/4P3/8/8/8/K7 b - - 0 9
    play: d5 Kg8
    includes: [exd6]
  - name: but it must come first
    fen: 7k/3p4/8/4P3/8/8/8/K7 b - - 0 9
    play: d5 Kg8 Kb1
    excludes: [exd6]
  - name: two pawns are taken en passant
    fen: 7k/1p3p2/8/P5P1/8/8/8/K7 b - - 0 9
    play: b5 f5 axb6 gxf6
    board: 7k/8/1P3P2/8/8/8/8/K7
