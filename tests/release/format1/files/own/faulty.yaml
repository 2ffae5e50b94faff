extends: chess
peices: {}
