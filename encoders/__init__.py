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

from gridproof.encoders.cnf import Encoding
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.encoders.lightsout_cpsat import LightsOutModel
from gridproof.encoders.lightsout_sat import LightsOutEncoding
from gridproof.encoders.mudcraft_cpsat import MudcraftParityModel
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_cpsat import NonogramModel
from gridproof.encoders.nonogram_sat import NonogramEncoding

__all__ = [
    "CpSatEncoding",
    "Encoding",
    "LightsOutEncoding",
    "LightsOutModel",
    "MudcraftParityModel",
    "MudcraftStepEncoding",
    "NonogramEncoding",
    "NonogramModel",
]

# In a clone, `import encoders` finds this folder too. Both names must give the same modules.
if __name__ != "gridproof.encoders":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.encoders")
