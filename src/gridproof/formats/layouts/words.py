"""The words of a layout, such as "title height width rows columns". They name a text's parts in order."""

from functools import lru_cache
from typing import NamedTuple

from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import quoted

SIZES = ("width", "height", "side")
LISTS = ("rows", "columns")
GRIDS = ("picture", "givens")
_NAMES = (*SIZES, *LISTS, *GRIDS, "title", "skip")
_MODIFIERS = ("counted", "reversed")  # of a list
# The formats that may be given together with a layout. They say what a picture is, or where the text is.
_FORMATS_WITH_LAYOUTS = ("lightsout", "picture", "grid", "csv", "xlsx")


class Word(NamedTuple):
    """One part of a file, such as `rows:counted`."""

    name: str
    modifiers: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join((self.name, *self.modifiers))


Layout = tuple[Word, ...]
TITLE, SKIP = Word("title"), Word("skip")


@lru_cache(maxsize=256)
def parse_layout(text: str) -> Layout:
    """Split a text into words. Raise UsageError for one that is unknown."""
    words = []
    for written in text.lower().replace(",", " ").split():
        name, *modifiers = written.split(":")
        allowed = _MODIFIERS if name in LISTS else ()
        if name not in _NAMES or not set(modifiers).issubset(allowed):
            raise UsageError(
                f"{quoted(written)} is no word of a layout; there are {', '.join(_NAMES)}, "
                "and rows and columns may end in :counted or :reversed"
            )
        words.append(Word(name, tuple(modifiers)))
    return tuple(words)


def spell(layout: Layout) -> str:
    """Return a layout as the text that `parse_layout` takes."""
    return " ".join(map(str, layout))


def check_layout(layout: Layout, format_name: str | None) -> None:
    """Raise UsageError unless a layout names each part of one puzzle once. `format_name` is given with it."""
    if format_name not in (None, *_FORMATS_WITH_LAYOUTS):
        raise UsageError(f"the format {format_name} has a layout of its own, so give only one of the two")
    names = [word.name for word in layout]
    is_lights_out = format_name == "lightsout"
    for name in names:
        most = 2 if is_lights_out and name == "picture" else 1  # a start and a target
        if name != "skip" and names.count(name) > most:
            raise UsageError(f"the layout has {name} too often; it repeats by itself until the file ends")
    if "side" in names and ("width" in names or "height" in names):
        raise UsageError("side is both the width and the height, so the layout cannot have those as well")
    lists = [name for name in names if name in LISTS]
    if is_lights_out and (lists or "givens" in names or "picture" not in names):
        raise UsageError("a layout for Lights Out needs picture, and has no rows, columns or givens")
    if len(lists) == 1 or not (lists or "picture" in names):
        raise UsageError("a layout needs both rows and columns, or else picture")
