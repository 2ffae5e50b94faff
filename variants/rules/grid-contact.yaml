about: >
  The board is cut into square blocks. A move must end in another block than it began in, next to a piece that stands
  outside the block where it ends.
parameters: {size: 2}
define:
  block number(c): c.x // size + 32 * (c.y // size) + 1024 * (c.z // size)
  different blocks(a, b): block number(a) != block number(b)
  has contact: any(occupied(c) and different blocks(c, to) for c in around(to))
rules:
  grid contact:
    require:
      - not from or to == from or different blocks(to, from)
      - not to or afterwards(has contact)
tests:
  - {fen: 7k/8/8/8/2P5/8/1K6/8, from: b2, reaches: [b3]}
  - {on: raumschach, fen: 5/5/5/5/R4|5/5/5/5/5|5/5/5/5/5|5/5/5/5/5|5/5/5/5/1n3, reaches: [Da1]}
