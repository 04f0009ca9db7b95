"""In a clone, `models` and `encoders` can also be imported under these bare names."""

import sys
from importlib import import_module
from pkgutil import iter_modules


def alias(bare_name: str, full_name: str) -> None:
    """Make both names give the same modules. A second copy would have classes that no engine knows."""
    package = sys.modules[bare_name] = import_module(full_name)
    for module in iter_modules(package.__path__):
        sys.modules[f"{bare_name}.{module.name}"] = import_module(f"{full_name}.{module.name}")
