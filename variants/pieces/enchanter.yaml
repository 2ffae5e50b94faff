# Reading: on a cube too, it goes at most 45 degrees from straight forward.
about: &about >
  It leaps along any straight line that is at most 45 degrees from straight forward. It lands on the first cell whose
  centre lies exactly on that line. So on squares the numbers of files and ranks that it goes have no common factor: 1
  and 0 or 3 and 2 will do, but not 2 and 0 or 4 and 2. Nothing can block it.
letter: E
boards: [squares, cubes]
define:
  nearest on its line: gcd(gcd(dx, dy), dz) == 1
  mostly forward: 2 * vector.ahead * vector.ahead >= dx * dx + dy * dy + dz * dz
moves:
  leap: forward every
  where: nearest on its line and mostly forward
  about: *about
tests:
  - {fen: 8/8/8/8/8/8/8/E7, from: a1, count: 19}
  - {fen: 8/8/3E4/8/8/8/8/8, from: d6, reaches: [c7, d7, e7, c8, e8]}
  - {fen: 8/8/8/8/8/3e4/8/8 b, from: d3, reaches: [c2, d2, e2, c1, e1]}
