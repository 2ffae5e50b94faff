# Kyoto Shogi ships as variants/kyoto-shogi.yaml. Add your own changes here.
name: Kyoto Shogi
extends: kyoto-shogi

tests: {name: the start, count: 12}
