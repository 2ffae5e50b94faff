about: The board is cut into square blocks, and a move must end in another block than it began in.
parameters: {size: 2}
define:
  block number(c): c.x // size + 32 * (c.y // size) + 1024 * (c.z // size)
  different blocks(a, b): block number(a) != block number(b)
  shoots another block: any(different blocks(v, from) for v in victims)
  crosses a grid line: shoots another block if shoots else different blocks(to, from)
rules:
  grid:
    require: not from or stays or crosses a grid line
tests:
  - {fen: 7k/8/8/8/8/8/1K6/8, reaches: [a3, b3, c3, c2, c1]}
  - {on: raumschach, fen: 5/5/5/5/R4|5/5/5/5/5|5/5/5/5/5|5/5/5/5/5|5/5/5/5/5, includes: [Aa1Ca1], excludes: [Aa1Ba1]}
