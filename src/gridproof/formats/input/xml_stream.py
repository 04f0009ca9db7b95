"""Parses XML as a stream of small trees, within limits.

Nothing is fetched, and entity declarations are refused.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html.entities import html5
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from gridproof.formats.input.document import Document, at_line, too_much_text
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, TooLarge

_DEEPEST = 32  # levels of elements, of which the root is the first
_MOST_CHILDREN = 10 * MAX_SIDE
_AMPERSAND = re.compile(
    r"<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)"  # a CDATA section, in which an ampersand means itself
    r"|&(?!#\w+;)(\w{1,32};)?"  # &copy; or a bare &, but not &#169;
)


class Element:
    """An XML element, with its own text and the line on which it starts."""

    __slots__ = ("attributes", "children", "line", "tag", "text")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.line = line
        self.children: Sequence[Element] = ()
        self.text = ""

    def children_named(self, tag: str) -> list["Element"]:
        """Return the children that have this tag."""
        return [child for child in self.children if child.tag == tag]


def elements(document: Document, tag: str) -> Iterator[tuple[Element, Element]]:
    """Yield (element, root) for each element called `tag`.

    `root.children` holds the root's children that have been parsed so far, except those called `tag`.
    The names of tags and attributes are in lower case, and tags have no namespace.
    """
    builder = _TreeBuilder(tag)
    parser = DefusedXMLParser(target=object())  # a dummy target, since `builder` takes expat's events itself
    builder.listen_to(parser.parser)
    size = 0  # the characters read since the last element was yielded
    has_begun = False
    try:
        for piece in document.pieces(">"):
            if not has_begun:  # nothing may stand before the declaration
                builder.lines_before = piece.count("\n") - piece.lstrip().count("\n")
                piece = piece.lstrip()
                has_begun = True
            size += len(piece)
            if size > MAX_PUZZLE_BYTES:
                raise too_much_text()
            parser.feed(_AMPERSAND.sub(_mend_ampersand, piece) if "&" in piece else piece)
            if builder.finished:
                yield from builder.finished
                builder.finished = []
                size = 0
        parser.close()
    except ParseError as error:
        yield from builder.finished
        line, _ = error.position
        raise at_line(line + builder.lines_before, f"not valid XML: {ErrorString(error.code)}") from None
    except DefusedXmlException:
        raise at_line(
            builder.line, "XML entity declarations are refused, since they can expand without limit"
        ) from None
    yield from builder.finished


def _mend_ampersand(match: re.Match[str]) -> str:
    """Return valid XML for a match of `_AMPERSAND`. Some writers use HTML's names, or a bare `&`."""
    if match[0].startswith("<"):
        return match[0]
    if match[1] in html5:
        return "".join(f"&#{ord(char)};" for char in html5[match[1]])
    return "&amp;" + (match[1] or "")


def _plain_tag(name: str) -> str:
    """Turn `{namespace}Puzzle` into `puzzle`."""
    return name.rpartition("}")[2].lower()


def _attribute_dict(*names_and_values: str) -> dict[str, str]:
    """Make a dictionary of expat's list, in which names and values alternate."""
    names = map(str.lower, names_and_values[::2])
    return dict(zip(names, names_and_values[1::2], strict=True))


class _TreeBuilder:
    """Builds `Element`s, and collects in `finished` those with the wanted tag.

    It takes expat's events directly, since a large colour puzzle has two million elements.
    """

    def __init__(self, wanted_tag: str) -> None:
        self._wanted_tag = wanted_tag
        # From the root down: each element, its children so far, and where its text begins in `_texts`.
        # These are plain tuples for speed.
        self._open_elements: list[tuple[Element, list[Element], int]] = []
        self._texts: list[str] = []
        self._tag = lru_cache(maxsize=256)(_plain_tag)
        # Elements with equal attributes may share one dictionary, so it must not be changed.
        self._attributes = lru_cache(maxsize=256)(_attribute_dict)
        self.finished: list[tuple[Element, Element]] = []  # pairs of an element and the root
        self.lines_before = 0  # blank lines on top, which expat was not given

    def listen_to(self, expat: Any) -> None:
        """Take the events of an expat parser."""
        self._expat = expat
        expat.StartElementHandler = self._start
        expat.EndElementHandler = self._end
        expat.CharacterDataHandler = self._texts.append

    @property
    def line(self) -> int:
        """The line of the file that is being parsed."""
        return int(self._expat.CurrentLineNumber) + self.lines_before

    def _start(self, name: str, attributes: list[str]) -> None:
        """Open an element at its start tag."""
        if len(self._open_elements) >= _DEEPEST:
            raise at_line(self.line, f"the XML is nested too deeply: the limit is {_DEEPEST} levels")
        if len(self._open_elements) == 1:  # the root's own text means nothing, and would pile up
            self._texts.clear()
        element = Element(self._tag(name), self._attributes(*attributes), self.line)
        self._open_elements.append((element, [], len(self._texts)))

    def _end(self, name: str) -> None:
        """Close an element, and add it to `finished` if it is wanted, or else to its parent."""
        root, root_children, _ = self._open_elements[0]
        element, children, start = self._open_elements.pop()
        element.children = children or ()  # millions of empty lists would take much memory
        element.text = "".join(self._texts[start:]).strip()
        del self._texts[start:]
        if element.tag == self._wanted_tag:
            root.children = root_children
            self.finished.append((element, root))
        elif self._open_elements:
            _, siblings, _ = self._open_elements[-1]
            siblings.append(element)
            if len(siblings) > _MOST_CHILDREN:
                raise TooLarge(f"line {self.line}: too many elements in one place")
