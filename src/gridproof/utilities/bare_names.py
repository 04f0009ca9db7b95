"""Letting a clone import `models` and `encoders` under these bare names, without `gridproof.` before them."""

import sys
from importlib import import_module
from pkgutil import iter_modules


def alias(bare_name: str, full_name: str) -> None:
    """Register a package and its modules under a second name.

    Importing them twice would give a second copy of each class, which no engine would recognise.
    """
    package = import_module(full_name)
    sys.modules[bare_name] = package
    for module in iter_modules(package.__path__):
        sys.modules[f"{bare_name}.{module.name}"] = import_module(f"{full_name}.{module.name}")
