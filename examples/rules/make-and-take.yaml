about: Before it takes, a piece must make a move in the way of the piece that it will take.
rules:
  make and take:
    about: >
      A capture has two legs. The piece first moves, without capturing, as its victim would. From there it takes in its
      own way. Check is as usual.
    imitate:
      kinds: kinds
      side: them
      only: move
      again: {only: capture, if: imitated in victims}
    require: not captures or legs == 2 or victims & royal
tests:
  - {name: a knight's leap and then a rook's capture, fen: 7k/8/1n6/8/8/8/8/R6K, includes: [a1b3b6], captures: [b6]}
  - {name: no plain capture, fen: 7k/8/8/n7/8/8/8/R6K, captures: []}
  - {name: the origin is free for the second leg, fen: 7k/8/8/8/r7/RP6/8/7K, from: a3, captures: [a4]}
