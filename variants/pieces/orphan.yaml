about: >
  It has no move of its own, but moves and takes as any enemy that attacks it. An enemy of its own kind passes such a
  move on, if it has gained that move and attacks this piece with it.
letter: O
define:
  attacks as(k, attacker, c): c in {m.to for m in reach(k, attacker, attacker.owner)}
  threatens as(k, p, c): p.owner != c.owner and attacks as(k, p, c)
  # Piece p passes the move of kind k to the orphan on c, if p has that kind or is an orphan too.
  passes on(k, p, c): p.kind in {k, mover.kind} and threatens as(k, p, c)
  givers(k, c): p for p in pieces if c.kind == mover.kind and passes on(k, p, c)
  gains move of(k): any(c.kind == k for c in spread(from, c, givers(k, c)))
imitate:
  kinds: k for k in kinds if k != mover.kind and gains move of(k)
tests:
  - {fen: 7k/8/8/8/8/1n6/8/O6K, from: a1, reaches: [b3, c2]}
  - {name: a knight's power comes by way of an orphan, fen: 7k/8/8/2N5/8/1o6/8/O6K, from: a1, reaches: [b3, c2]}
  - {name: an orphan with no power lends none, fen: 7k/8/8/8/8/1o6/8/O6K, from: a1, count: 0}
