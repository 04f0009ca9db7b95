"""Imported once by the process from which requests are forked.

It asks a few small questions, so that all that gridproof imports lazily is there before the first request.
"""

import gridproof

for _puzzle in gridproof.load(b'{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}'):
    gridproof.check(_puzzle, grade=True, ambiguity=True)
    gridproof.explain(_puzzle)
gridproof.count(gridproof.Mudcraft(10))
