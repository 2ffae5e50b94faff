name: Thin Ice
about: A cell cracks when a piece leaves it, and breaks the second time. Whoever cannot move loses.

board: 6x6
look: {colour: ['#eef6fb', '#a9cbe2']}
setup: 1nkbn1/6/6/6/6/1NKBN1
pieces: {king: king, knight: knight, bishop: bishop}

state:
  cracked: {per: cell, type: flag, about: A cracked cell may be entered and crossed like any other.}

rules:
  ice:
    about: >
      A cell cracks when a piece first leaves it. When a piece leaves a cracked cell, it becomes a hole for good. No
      piece may land on a hole or slide across it, but a knight may leap over it.
    after:
      cases:
        - {if: from.cracked, do: block(from)}
        - {set: {from.cracked: true}}

end: {no_moves: loss}

tests:
  - {name: the second departure makes a hole, play: Kc2 Kc5 Kc1 Kc6 Kd2, board: 1nkbn1/6/6/6/3K2/1N*BN1}
