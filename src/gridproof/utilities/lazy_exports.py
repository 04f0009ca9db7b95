"""Letting a package import its public names only when one is first used.

Python runs a package's __init__.py before any module in it. The verifier must load nothing that it does not
trust, so those files import nothing themselves.
"""

import sys
from collections.abc import Callable
from importlib import import_module


def lazy_exports(package: str, source: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return `__getattr__` and `__dir__` for a package that offers the `__all__` of the module `source`."""
    namespace = vars(sys.modules[package])

    def load() -> None:
        exports = vars(import_module(source))
        for name in [*exports["__all__"], "__all__"]:
            namespace.setdefault(name, exports[name])

    def get_attribute(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            load()
        if name not in namespace:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return namespace[name]

    def list_attributes() -> list[str]:
        load()
        return list(namespace)

    return get_attribute, list_attributes
