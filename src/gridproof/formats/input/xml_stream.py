"""XML as a stream of small trees, within limits. Nothing is fetched, and no entity is expanded."""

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

_DEEPEST = 32
_MOST_CHILDREN = 10 * MAX_SIDE
_AMPERSAND = re.compile(r"<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)|&(?!#\w+;)(\w{1,32};)?")


class Element:
    __slots__ = ("attributes", "children", "line", "tag", "text")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.children: Sequence[Element] = ()
        self.text = ""

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]


def elements(document: Document, tag: str) -> Iterator[tuple[Element, Element]]:
    """Each element called `tag`, with the root and its other children so far. Names are in lower case."""
    builder = _Builder(tag)
    parser = DefusedXMLParser(target=object())
    builder.listen_to(parser.parser)
    size, begun = 0, False
    try:
        for piece in document.pieces(">"):
            if not begun:  # nothing may stand before the declaration
                builder.lines_before = piece[: len(piece) - len(piece.lstrip())].count("\n")
                piece, begun = piece.lstrip(), True
            if (size := size + len(piece)) > MAX_PUZZLE_BYTES:
                raise too_much_text()
            parser.feed(_AMPERSAND.sub(_plain_xml, piece) if "&" in piece else piece)
            if builder.finished:
                yield from builder.finished
                builder.finished, size = [], 0
        parser.close()
    except ParseError as error:
        yield from builder.finished
        raise at_line(
            error.position[0] + builder.lines_before, f"not valid XML: {ErrorString(error.code)}"
        ) from None
    except DefusedXmlException:
        raise at_line(
            builder.line, "XML entity declarations are refused, since they can expand without limit"
        ) from None
    yield from builder.finished


def _plain_xml(match: re.Match[str]) -> str:
    """Some writers use HTML's names, such as `&copy;`, or leave an ampersand bare."""
    if match[0].startswith("<"):
        return match[0]
    if match[1] in html5:
        return "".join(f"&#{ord(char)};" for char in html5[match[1]])
    return "&amp;" + (match[1] or "")


class _Builder:
    """It hears from expat directly, since a large colour puzzle has two million elements."""

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted
        self._open: list[
            tuple[Element, list[Element], int]
        ] = []  # with its children, and where its text begins
        self._texts: list[str] = []
        self._tag = lru_cache(maxsize=256)(lambda name: name.rpartition("}")[2].lower())
        self._attributes = lru_cache(maxsize=256)(
            lambda *words: dict(zip(map(str.lower, words[::2]), words[1::2], strict=True))
        )
        self.finished: list[tuple[Element, Element]] = []
        self.lines_before = 0

    def listen_to(self, expat: Any) -> None:
        self._expat = expat
        expat.StartElementHandler, expat.EndElementHandler = self._start, self._end
        expat.CharacterDataHandler = self._texts.append

    @property
    def line(self) -> int:
        return int(self._expat.CurrentLineNumber) + self.lines_before

    def _start(self, name: str, attributes: list[str]) -> None:
        if len(self._open) > _DEEPEST:
            raise at_line(self.line, f"the XML is nested too deeply: the limit is {_DEEPEST} levels")
        if len(self._open) == 1:  # the root's own text means nothing, and would pile up
            self._texts.clear()
        element = Element(self._tag(name), self._attributes(*attributes), self.line)
        self._open.append((element, [], len(self._texts)))

    def _end(self, name: str) -> None:
        root, root_children, _ = self._open[0]
        element, children, start = self._open.pop()
        element.children, element.text = children or (), "".join(self._texts[start:]).strip()
        del self._texts[start:]
        if element.tag == self._wanted:
            root.children = root_children
            self.finished.append((element, root))
        elif self._open:
            (siblings := self._open[-1][1]).append(element)
            if len(siblings) > _MOST_CHILDREN:
                raise TooLarge(f"line {self.line}: too many elements in one place")
