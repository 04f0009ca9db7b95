"""Parses YAML into the plain values that JSON would give.

The values are built here from the parser's events. PyYAML itself would read the row 0101 as octal 65. It
also puts no limit on aliases, and the composer of its C loader overflows the stack on deep nesting.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from gridproof.formats.credits import ATTRIBUTE_CREDITS, META_CREDITS
from gridproof.formats.input.expansion import check_expansion, weight_of_text
from gridproof.formats.input.json_values import dict_of_unique_keys

_AS_IN_JSON = re.compile("-?(0|[1-9][0-9]{0,17})|true|false|null")  # 12, but not 0101
_NULLS = ("", "~", "Null", "NULL")
_BOOLEANS = {"True": True, "TRUE": True, "False": False, "FALSE": False}
_KEYS_OF_TEXT = ("name", *ATTRIBUTE_CREDITS, *META_CREDITS)  # a puzzle may be called True


def documents_in(text: str) -> list[object]:
    """Parse each document of a YAML text."""
    if yaml.__with_libyaml__:
        # The C parser is much faster, but refuses some text that Python's reads, such as "\\ud83d\\ude00".
        with suppress(yaml.YAMLError):
            return _ValueBuilder(text, yaml.CBaseLoader).documents()
    return _ValueBuilder(text, yaml.BaseLoader).documents()


class _ValueBuilder:
    """Builds values from the parser's events, and counts how many of them come from aliases."""

    def __init__(self, text: str, loader: Any) -> None:
        self._text = text
        self._events: Iterator[Any] = yaml.parse(text, loader)
        self._anchors: dict[str, tuple[object, int]] = {}  # each value, and its size with aliases expanded
        # These two are sizes so far. A list or a mapping counts 1, and a scalar its `weight_of_text`.
        self._spelt_out = 0  # of the values that are written out in the text
        self._repeated = 0  # of the values that aliases stand for

    def documents(self) -> list[object]:
        """Return the value of each document."""
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                self._anchors.clear()
                documents.append(self._build_value(next(self._events)))
        return documents

    def _build_value(self, event: Any) -> object:
        """Build the value that begins with `event`."""
        if isinstance(event, yaml.AliasEvent):
            return self._resolve_alias(event.anchor)
        size_before = self._spelt_out + self._repeated
        value: object
        if isinstance(event, yaml.ScalarEvent):
            self._spelt_out += weight_of_text(event.value)
            value = _scalar_value(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            self._spelt_out += 1
            value = [self._build_value(item) for item in self._item_events()]
        else:
            self._spelt_out += 1
            value = dict_of_unique_keys([self._build_pair(key) for key in self._item_events()])
        if event.anchor:
            self._anchors[event.anchor] = value, self._spelt_out + self._repeated - size_before
        return value

    def _item_events(self) -> Iterator[Any]:
        """Yield the first event of each item in the list or mapping that is open."""
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _build_pair(self, key_event: Any) -> tuple[str, object]:
        """Build the key that begins with `key_event`, as text, and the value after it."""
        key = self._build_value(key_event)
        name = key_event.value if isinstance(key_event, yaml.ScalarEvent) else str(key)
        event = next(self._events)
        value = self._build_value(event)
        if isinstance(event, yaml.ScalarEvent) and event.value in _BOOLEANS and name.lower() in _KEYS_OF_TEXT:
            return name, event.value
        return name, value

    def _resolve_alias(self, anchor: str | None) -> object:
        """Return the value that has this anchor, unless the text then expands too far."""
        if anchor is None or anchor not in self._anchors:
            raise ValueError(f"the alias *{anchor} refers to no value that ends before it")
        value, size = self._anchors[anchor]
        self._repeated += size
        check_expansion(self._repeated, self._text, "its aliases")
        return value


def _scalar_value(event: yaml.ScalarEvent) -> object:
    """Return a scalar as an integer, a truth value or None if it is plainly one, and otherwise as text."""
    text = event.value
    if event.style:  # it is quoted, or a block of text
        return text
    # This comes before the test of the tag, so `!!str 12` is a number. Earlier releases read it that way,
    # and a stored file must keep its meaning.
    if _AS_IN_JSON.fullmatch(text):
        return json.loads(text)
    if event.tag == "tag:yaml.org,2002:str":
        return text
    return None if text in _NULLS else _BOOLEANS.get(text, text)
