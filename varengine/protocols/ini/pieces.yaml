# The keys that name a type of piece, in the order in which they take effect. `betza` is as Fairy-Stockfish reads it.
# A trait marks a type that some key or rule singles out:
#   infantry             has the pawn's rules: double step, en passant, promotion, drops, and surviving a blast
#   true royal           is royal
#   opposite colours     is kept on both colours by dropOppositeColoredBishop
#   first rank drop      is dropped on the first rank by sittuyinRookDrop
#   no drop mate         may not mate by a drop under shogiPawnDropMateIllegal
#   sideways by rank     steps sideways only from soldierPromotionRank on
#   blocked by own type  neither hops nor takes its own type
# `lines` is how it moves along diagonalLines, and `weight` what it counts when materialCounting has weights.
types:
  pawn: {betza: fmWfcF, trait: infantry}
  knight: {betza: N}
  bishop: {betza: B, trait: opposite colours}
  rook: {betza: R, trait: first rank drop, lines: B, weight: 13}
  queen: {betza: Q}
  fers: {betza: F}
  alfil: {betza: A}
  fersAlfil: {betza: FA}
  silver: {betza: FfW}
  aiwok: {betza: RNF}
  bers: {betza: RF}
  archbishop: {betza: BN}
  chancellor: {betza: RN}
  amazon: {betza: QN}
  knibis: {betza: mNcB}
  biskni: {betza: mBcN}
  kniroo: {betza: mNcR}
  rookni: {betza: mRcN}
  shogiPawn: {betza: fW, trait: no drop mate}
  lance: {betza: fR}
  shogiKnight: {betza: fN}
  gold: {betza: WfF}
  dragonHorse: {betza: BW}
  clobber: {betza: cW}
  breakthrough: {betza: fmWfF}
  immobile: {betza: ""}
  cannon: {betza: mRcpR}
  janggiCannon: {betza: pR, trait: blocked by own type, lines: pB, weight: 7}
  soldier: {betza: fsW, trait: sideways by rank, lines: fF, weight: 2}
  horse: {betza: nN, weight: 5}
  elephant: {betza: nA}
  janggiElephant: {betza: nZ, weight: 3}
  banner: {betza: RcpRnN}
  wazir: {betza: W, lines: F, weight: 3}
  commoner: {betza: K}
  centaur: {betza: KN}

# Then come customPiece1 and so on, and last the royal type.
custom: {key: customPiece, count: 25}
last:
  king: {betza: K, trait: true royal}

# Pieces of the library, with their letters and their moves in the same notation.
library:
  knight: [N, N]
  bishop: [B, B]
  rook: [R, R]
  queen: [Q, Q]
  ferz: [F, F]
  wazir: [W, W]
  alfil: [A, A]
  dabbaba: [D, D]
  camel: [C, C]
  zebra: [Z, Z]
  archbishop: [A, BN]
  chancellor: [C, RN]
  amazon: [M, QN]
  nightrider: [H, NN]
  grasshopper: [G, gQ]
  silver: [S, FfW]
  gold: [G, WfF]
  mao: [M, nN]
  pao: [X, mRcpR]
  vao: [V, mBcpB]

# The library's pieces for types with a trait, and the game that a file extends if it has most of that game's pieces.
royal: [king, K]
infantry: [short-pawn, P]
double stepper: [pawn, P]
usual game: chess

# The moves that countingRule allows against a lone king: the first row that fits the other side's pieces, as
# a type, how many of it, and the moves. `others` is for any other army, and `board` for when no king is alone.
counting:
  makruk: {rows: [[rook, 2, 8], [rook, 1, 16], [silver, 2, 22], [knight, 2, 32], [silver, 1, 44]], others: 64, board: 64}
  asean: {rows: [[rook, 1, 16], [silver, 1, 44], [knight, 1, 64]], others: 0, board: 0}
