"""Immutable values. This stands in for frozen dataclasses, whose import would slow every cold start."""

from typing import Any, NoReturn, Self


class Frozen:
    """Compared, hashed, printed and copied by the fields that the constructor gave to `_set`.

    Each field is also a keyword of the constructor.
    """

    def _set(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, validated like a new object."""
        return type(self)(**{**self.__dict__, **changes})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; use replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items() if value is not None)
        return f"{type(self).__name__}({fields})"
