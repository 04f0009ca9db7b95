"""The public names of `gridproof.encoders`. The package imports this module when one is first used."""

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
