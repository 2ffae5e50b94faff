about: Leaps as a knight or as a camel.
letter: G
moves: [{leap: [1, 2]}, {leap: [1, 3]}]
