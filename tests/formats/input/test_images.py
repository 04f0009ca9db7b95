"""Large images are decoded and traced within the memory limit."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFile

from gridproof.kinds.nonogram.authoring import tracing
from gridproof.kinds.nonogram.authoring.tracing import TracingOptions, trace_image
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import within_limits


def as_png(image, format="PNG"):
    file = BytesIO()
    image.save(file, format)
    return file.getvalue()


def test_an_image_is_not_decoded_without_room(monkeypatch):
    data = as_png(Image.new("1", (9000, 9000)))
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    with pytest.raises(Stopped, match="memory limit"):
        within_limits(lambda: trace_image(data, 15, 1, TracingOptions()), Limits(megabytes=50))


def drawing(side):
    image = Image.new("RGB", (side, side), "white")
    ImageDraw.Draw(image).ellipse([side * share for share in (0.1, 0.2, 0.6, 0.7)], "red")
    ImageDraw.Draw(image).line([side * share for share in (0.9, 0.1, 0.7, 0.8)], "black")
    return image


def test_a_large_image_is_not_copied_whole():
    data = as_png(drawing(4000).convert("L"))
    assert within_limits(lambda: trace_image(data, 15, 1, TracingOptions()), Limits(megabytes=40)).width == 15


@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize("trim", [False, True])
def test_the_strips_of_an_image_do_not_show(colors, trim, monkeypatch):
    data = as_png(drawing(300))
    whole = trace_image(data, 20, colors, TracingOptions(trim=trim))
    monkeypatch.setattr(tracing, "_PIXELS_IN_A_STRIP", 2000)
    assert trace_image(data, 20, colors, TracingOptions(trim=trim)).goal == whole.goal
