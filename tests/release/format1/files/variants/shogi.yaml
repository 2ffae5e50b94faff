# a1 is sente's left corner. Impasse (jishogi) is settled by agreement, and is left out.
name: Shogi
about: Japanese chess, with promotion for most pieces, and drops.
aliases: [Japanese Chess]

board:
  size: 9x9
  zones: {camp: last 3 ranks}
players: {sente: up, gote: {forward: down, view: rotate}}
setup: lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[]

pieces:
  king: king
  rook:
    use: rook
    promote: {in: camp, leaving: true, to: dragon, optional: true}
  bishop:
    use: bishop
    promote: {in: camp, leaving: true, to: horse, optional: true}
  gold: gold
  silver:
    use: silver
    promote: {in: camp, leaving: true, to: promoted silver, optional: true}
  knight:
    letter: N
    moves:
      - {step: [[1, 2], [-1, 2]]}
      - {drop: true, to: not last 2 ranks}
    promote: {in: camp, to: promoted knight, optional: to not in last 2 ranks}
  lance:
    letter: L
    moves:
      - {slide: forward}
      - {drop: true, to: not last rank}
    promote: {in: camp, to: promoted lance, optional: to not in last rank}
  pawn:
    letter: P
    moves:
      - {step: forward}
      - drop: true
        to: not last rank
        if: not any(c in (friend and pawn) for c in file(to))
        allow: not (to + forward).royal or not mates
    promote: {in: camp, to: tokin, optional: to not in last rank}
  dragon: {letter: +R, like: [rook, ferz], captured_as: rook}
  horse: {letter: +B, like: [bishop, wazir], captured_as: bishop}
  promoted silver: {use: gold, letter: +S, captured_as: silver}
  promoted knight: {use: gold, letter: +N, captured_as: knight}
  promoted lance: {use: gold, letter: +L, captured_as: lance}
  tokin: {use: gold, letter: +P, captured_as: pawn}

rules:
  hands:
    about: A captured piece goes to the captor's hand, unpromoted.
    after: {if: captures, do: hand(victims)}
  drops:
    pieces: [rook, bishop, gold, silver]
    give: {drop: true}

progress: captures or drops or to.kind != mover.kind
end:
  checkmate: loss
  stalemate: loss
  perpetual_check: {times: 4, is: loss}
  repetition: {times: 4, is: draw}

tests:
  - {name: the start, perft: [30, 900]}
  - {name: no mate by a pawn drop, fen: "k8/2G6/1G7/9/9/9/9/9/8K[PL]", excludes: [P@a8], includes: [L@a8]}
  - {name: one pawn to a file, fen: "k8/9/9/9/9/9/4P4/9/8K[P]", excludes: [P@e5], includes: [P@d5]}
  - name: the fourth repetition draws
    play: h2g2 b8c8 g2h2 c8b8 h2g2 b8c8 g2h2 c8b8 h2g2 b8c8 g2h2 c8b8
    result: 1/2-1/2
