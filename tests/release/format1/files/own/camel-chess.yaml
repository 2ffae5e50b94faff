name: Camel Chess
extends: chess
setup: rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR
pieces:
  camel: {letter: C, moves: {leap: [1, 3]}}
