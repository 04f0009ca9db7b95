"""Loaded once by the process from which requests are forked. Using the API loads what it loads lazily."""

import gridproof

for _puzzle in gridproof.load(b'{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}'):
    gridproof.check(_puzzle, grade=True, ambiguity=True)
    gridproof.explain(_puzzle)
gridproof.count(gridproof.Mudcraft(10))
