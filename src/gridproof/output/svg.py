"""A figure as SVG."""

from html import escape

from gridproof.core.figure import Figure, Shape, Text, without_controls

_MILLIMETRES = 5  # of a cell on paper
_PAGE = 190, 277  # A4 inside its margins; a larger figure is scaled down to it


def svg_of(figure: Figure) -> bytes:
    scale = min(_MILLIMETRES, _PAGE[0] / figure.width, _PAGE[1] / figure.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{figure.width * scale:.1f}mm" '
        f'height="{figure.height * scale:.1f}mm" '
        f'viewBox="0 0 {_units(figure.width)} {_units(figure.height)}" '
        'font-family="sans-serif" text-anchor="middle" stroke-linecap="square">'
    )
    lines = [
        head,
        f"<title>{escape(figure.title)}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    return "\n".join([*lines, *map(_svg_part, figure.parts), "</svg>\n"]).encode()


def _svg_part(part: Shape | Text) -> str:
    if isinstance(part, Text):
        place = f'x="{_units(part.middle[0])}" y="{_units(part.baseline)}" font-size="{_units(part.size)}"'
        return f'<text {place} fill="{part.color}">{escape(without_controls(part.text))}</text>'
    points = " ".join(f"{_units(x)},{_units(y)}" for x, y in part.points)
    stroke = f' stroke="{part.stroke}" stroke-width="{_units(part.weight)}"' if part.stroke else ""
    tag = "polygon" if len(part.points) > 2 else "polyline"
    return f'<{tag} points="{points}" fill="{part.fill or "none"}"{stroke}/>'


def _units(cells: float) -> int:
    return round(100 * cells)
