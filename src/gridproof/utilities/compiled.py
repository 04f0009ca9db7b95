"""Whether a compiled module may be used. gridproof works without them, but more slowly."""

import os
from importlib import import_module

IS_TURNED_OFF = os.environ.get("GRIDPROOF_KERNEL") == "off"


def is_usable(module: str) -> bool:
    """Tell whether a compiled module is installed, can be loaded, and is not turned off."""
    if IS_TURNED_OFF:
        return False
    try:
        import_module(module)
    except ImportError:
        return False
    return True
