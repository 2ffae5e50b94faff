# Other rules give such turns by adding to `earned`.
about: A turn may have several moves. Only the last of them may give check.
state:
  owed:
    about: How many more moves follow the next one in this turn.
    type: number
  earned:
    about: How many extra moves the next turn has.
    type: number
parameters: {extra: 0}
rules:
  series:
    about: >
      Every move of a turn must be legal by itself. En passant answers only the last move of a turn, and only with the
      first move of the next.
    stage: last
    allow: owed == 0 or not checks
    next: us if owed > 0 else us.next
    finally:
      cases:
        - {if: owed > 0, set: {owed: owed - 1}}
        - {set: {owed: earned + extra, earned: 0}}
tests:
  - {fen: 7k/8/8/8/8/8/8/KR6 w - - 0 1 owed=1, excludes: [b1b8], includes: [b1b7]}
