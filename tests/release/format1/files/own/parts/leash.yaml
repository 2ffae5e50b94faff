about: No piece goes far in one move.
parameters: {limit: 3}
rules:
  leash:
    require: not from or distance(from, to) <= limit
