name: Base
extends: chess
setup: rgbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RGBQKBNR
pieces:
  gnu: {use: gnu.yaml}
