"""Puzzles as SAT clauses and CP-SAT models, and a solver's values as answers. Nothing here solves."""

from gridproof.encoders.cnf import Encoding
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.encoders.lightsout_cpsat import LightsOutModel
from gridproof.encoders.mudcraft_cpsat import MudcraftParityModel
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_cpsat import NonogramModel
from gridproof.encoders.nonogram_sat import NonogramEncoding

__all__ = [
    "CpSatEncoding",
    "Encoding",
    "LightsOutModel",
    "MudcraftParityModel",
    "MudcraftStepEncoding",
    "NonogramEncoding",
    "NonogramModel",
]

if __name__ != "gridproof.encoders":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.encoders")
