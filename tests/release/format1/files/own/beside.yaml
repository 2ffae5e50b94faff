name: Beside
extends: ../variants/rococo.yaml
with: [{parts/leash.yaml: {limit: 2}}]
