"""Writing a figure as SVG."""

from html import escape

from gridproof.core.figure import Figure, Shape, Text, without_controls

_UNITS_PER_CELL = 100  # so that whole numbers are exact enough for coordinates

# Sizes on paper, in millimetres. The page is A4 inside its margins, and a larger figure is scaled down to it.
_CELL_SIDE = 5
_PAGE_WIDTH = 190
_PAGE_HEIGHT = 277


def svg_of(figure: Figure) -> bytes:
    """Return the content of an SVG file that shows a figure on white."""
    cell_side = min(_CELL_SIDE, _PAGE_WIDTH / figure.width, _PAGE_HEIGHT / figure.height)
    opening_tag = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{figure.width * cell_side:.1f}mm" '
        f'height="{figure.height * cell_side:.1f}mm" '
        f'viewBox="0 0 {_to_units(figure.width)} {_to_units(figure.height)}" '
        'font-family="sans-serif" text-anchor="middle" stroke-linecap="square">'
    )
    lines = [
        opening_tag,
        f"<title>{escape(figure.title)}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        *(_text_element(part) if isinstance(part, Text) else _shape_element(part) for part in figure.parts),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _text_element(text: Text) -> str:
    position = f'x="{_to_units(text.middle[0])}" y="{_to_units(text.baseline)}"'
    style = f'font-size="{_to_units(text.size)}" fill="{text.color}"'
    return f"<text {position} {style}>{escape(without_controls(text.text))}</text>"


def _shape_element(shape: Shape) -> str:
    tag = "polygon" if len(shape.points) > 2 else "polyline"
    points = " ".join(f"{_to_units(x)},{_to_units(y)}" for x, y in shape.points)
    style = f'fill="{shape.fill or "none"}"'
    if shape.stroke:
        style += f' stroke="{shape.stroke}" stroke-width="{_to_units(shape.weight)}"'
    return f'<{tag} points="{points}" {style}/>'


def _to_units(cells: float) -> int:
    return round(_UNITS_PER_CELL * cells)
