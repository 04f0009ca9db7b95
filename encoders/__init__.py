"""Encoders turn a puzzle into a formula for a solver, and the solver's values back into a solution.

    puzzle       clauses for a SAT solver    a model for CP-SAT
    nonogram     NonogramEncoding            NonogramModel
    Mudcraft     MudcraftStepEncoding        MudcraftParityModel
    Lights Out   LightsOutEncoding           LightsOutModel
    your own     subclass Encoding           subclass CpSatEncoding

Nothing here solves. docs/encodings.md works two small examples by hand.

Users subclass these encoders. Many private members start with two underscores, so that a name in such a
subclass cannot take their place.
"""

from typing import TYPE_CHECKING

from gridproof.utilities.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from gridproof.encoders.public import *  # noqa: F403
else:
    __getattr__, __dir__ = lazy_exports(__name__, "gridproof.encoders.public")

# In a clone, `import encoders` finds this folder too. Both names must give the same modules.
if __name__ != "gridproof.encoders":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.encoders")
