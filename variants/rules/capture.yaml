about: Captures are compulsory, kings are ordinary pieces, and a side with no move wins.
check: false
rules:
  capture: {prefer: captures, also_promote_to: royal, stage: first}
end:
  no_moves: win
tests:
  - {fen: k7/8/8/8/8/8/8/R6K, legal: [Rxa8]}
  - {fen: k7/8/8/8/8/8/8/R6K, play: Rxa8, result: 0-1}
