"""XML as a stream of small trees, within limits. Nothing is fetched, and no entity is expanded."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from gridproof.formats.document import Document, at_line, too_much_text
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, TooLarge

_DEEPEST = 32
_MOST_CHILDREN = 10 * MAX_SIDE
_AMPERSAND = re.compile(r"<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)|&(?!#\w+;)(\w{1,32};)?")


class Element:
    __slots__ = ("attributes", "children", "line", "parts", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.children: list[Element] = []
        self.parts: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.parts).strip()

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]


def elements(document: Document, tag: str) -> Iterator[tuple[Element, Element]]:
    """Each element called `tag`, with the root and its other children so far. Names are in lower case."""
    builder = _Builder(tag)
    parser = builder.parser = DefusedXMLParser(target=builder)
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
    parser: Any

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted
        self._open: list[Element] = []
        self.finished: list[tuple[Element, Element]] = []
        self.lines_before = 0

    @property
    def line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber) + self.lines_before

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise at_line(self.line, f"the XML is nested too deeply: the limit is {_DEEPEST} levels")
        lowered = {name.lower(): value for name, value in attributes.items()}
        self._open.append(Element(tag.rpartition("}")[2].lower(), lowered, self.line))

    def data(self, text: str) -> None:
        if len(self._open) > 1:
            self._open[-1].parts.append(text)

    def end(self, tag: str) -> None:
        root, element = self._open[0], self._open.pop()
        if element.tag == self._wanted:
            self.finished.append((element, root))
        elif self._open:
            self._open[-1].children.append(element)
            if len(self._open[-1].children) > _MOST_CHILDREN:
                raise TooLarge(f"line {self.line}: too many elements in one place")

    def close(self) -> None:
        pass
