about: >
  No move may leave one of the player's pieces attacking an enemy of its own kind, royal pieces apart. A royal piece is
  not in check from a capture that would break this rule.
define:
  attacks own kind(p): any(p.kind == q.kind and observes(p, q) for q in enemy)
rules:
  isardam:
    require: afterwards(not any(attacks own kind(p) for p in friend if not p.royal))
tests:
  - {fen: 1r5k/8/8/8/8/8/8/R6K, excludes: [Rb1, Ra8], includes: [Rc1]}
