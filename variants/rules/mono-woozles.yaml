about: A piece can neither capture nor check while it and a piece of its own side guard each other.
define:
  observe each other(a, b): observes(a, b) and observes(b, a)
rules:
  mono woozles:
    require: not captures or not any(observe each other(p, from) for p in mover.owner.pieces)
tests:
  - {fen: n6k/8/8/8/8/8/8/RR5K, captures: []}
