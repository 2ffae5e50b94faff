about: A piece can neither capture nor check while it and an enemy attack each other.
define:
  observe each other(a, b): observes(a, b) and observes(b, a)
rules:
  bi woozles:
    require: not captures or not any(observe each other(p, from) for p in enemy)
tests:
  - {fen: r6k/8/8/8/8/8/8/Rn5K, captures: []}
