"""The warnings about parts of an image that vanish, and colours that merge."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from gridproof.kinds.nonogram.authoring.tracing import TracingOptions, trace_image
from gridproof.kinds.nonogram.authoring.tracing_losses import losses_in_repair

BODY = (20, 120, 280, 380)
SUN = (290, 20, 380, 110)


def warnings_for(image, colors, format="PNG", size=20):
    file = BytesIO()
    image.save(file, format)
    warnings = []
    trace_image(file.getvalue(), size, colors, TracingOptions(), warnings.append)
    return warnings


def discs(colors_by_box):
    image = Image.new("RGB", (400, 400), "white")
    for box, color in colors_by_box.items():
        ImageDraw.Draw(image).ellipse(box, color)
    return image


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_pale_part_vanishes_in_one_ink_and_not_in_two(format):
    image = discs({BODY: "black", SUN: "#ffee66"})
    (warning,) = warnings_for(image, 1, format)
    assert "vanish" in warning
    assert warnings_for(image, 2, format) == []


def test_two_colours_merge_if_there_are_too_few_inks():
    image = discs({BODY: "#0000cc", SUN: "#ff0000", (300, 280, 380, 360): "#ff6600"})
    (warning,) = warnings_for(image, 2)
    assert "#ff0000 and #ff6600 merge" in warning
    assert warnings_for(image, 3) == []


@pytest.mark.parametrize("colors", [1, 2])
def test_a_small_eye_vanishes_until_the_grid_is_large_enough(colors):
    image = discs({BODY: "black", (134, 234, 146, 246): "white"})
    (warning,) = warnings_for(image, colors)
    assert "row 12, column 7" in warning
    assert warnings_for(image, colors, size=60) == []


def test_dust_and_a_photograph_get_no_warning():
    assert warnings_for(discs({BODY: "#900", (350, 50, 353, 53): "black"}), 2) == []
    ramp = Image.linear_gradient("L")
    shades = Image.merge("RGB", [ramp, ramp.rotate(90), Image.radial_gradient("L")])
    assert warnings_for(shades, 3) == []


def test_a_repair_that_erases_a_dot_is_told_from_one_that_trims_a_shape():
    traced = ("##...", "##..#")
    assert list(losses_in_repair(traced, ("#....", "##..#"))) == []
    (warning,) = losses_in_repair(traced, ("##...", "##..."))
    assert "row 2, column 5" in warning
