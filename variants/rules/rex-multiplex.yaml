about: A side may have several kings. A check that cannot be parried is legal only if it mates them all.
define:
  all attacked: all(attacked(k, them) for k in them.royals)
  frees no king(reply): reply.castles or afterwards(reply, all attacked)
  all mated: all attacked and all(frees no king(reply) for reply in tries(them))
rules:
  rex multiplex:
    about: >
      A pawn may promote to a king. Against a side with several kings, a check that cannot be parried is legal only if
      it attacks them all, and no reply frees any of them. A king counts as freed even if the reply exposes another,
      and castling frees none.
    also_promote_to: royal
    allow: count(them.royals) < 2 or not mates or afterwards(all mated)
tests:
  - {fen: 7k/P7/8/8/8/8/8/K7, includes: [a7a8k]}
  - {name: one of two may not be mated, fen: 7k/6pp/8/8/7k/8/8/KR6, excludes: [b1b8], includes: [b1b4]}
