name: House Chess
extends: parts/base.yaml
with: [{grid: {size: 3}}, {parts/leash.yaml: {limit: 4}}]
pieces:
  queen: {like: [queen, knight]}
