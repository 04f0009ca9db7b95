"""Imported by a process before it is given a request, or before requests are forked from it.

It asks a few small questions, so that all that gridproof imports lazily is there before the first request.
"""

import gridproof

for _puzzle in gridproof.load(b'{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}'):
    gridproof.check(_puzzle, grade=True, ambiguity=True)
    gridproof.explain(_puzzle)
gridproof.count(gridproof.Mudcraft(10))
