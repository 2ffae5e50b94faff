# Grand Chess ships as variants/grand.yaml. Add your own changes here.
name: Grand Chess
extends: grand

tests: {name: the start, count: 65}
