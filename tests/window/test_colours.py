"""Nothing depends on telling hues apart, and text stands out in both themes."""

import itertools

import numpy as np
import pytest
from PyQt6.QtCore import QRect
from PyQt6.QtGui import QColor, QImage, QPainter, QPalette
from PyQt6.QtWidgets import QApplication

from editor.analysis.reach.grading import POCKET, UNOBTAINABLE
from editor.analysis.reach.ways import Way
from editor.render.overlays.encounter_regions import region_image
from editor.render.overlays.passability import passability_image
from editor.render.overlays.reach import Key, grade_image
from editor.render.pixels import to_pixels
from editor.ui.widgets.plots import BLUE, Curve, LinePlot
from editor.ui.widgets.theme import apply_theme, colour
from engine.model.cells import pack_override
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_REGION, SOLID
from engine.model.settings import Settings

GRASS = QColor("#66b054")
CELL = OrderedPair(16, 16)


def luminance(rgb):
    share = np.asarray(rgb) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ (
        0.2126,
        0.7152,
        0.0722,
    )


def contrast(one, other):
    """As WCAG defines it, for each pixel."""
    return (np.maximum(one, other) + 0.05) / (np.minimum(one, other) + 0.05)


def in_grey(image):
    """As it lies over grass."""
    ground = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    ground.fill(GRASS)
    with QPainter(ground) as painter:
        painter.drawImage(0, 0, image)
    pixels = to_pixels(ground)
    return luminance(np.stack([pixels >> shift & 255 for shift in (16, 8, 0)], -1))


def alike_in_grey(images):
    greys = {key: in_grey(image) for key, image in images.items()}
    pairs = itertools.combinations(greys, 2)
    return [(a, b) for a, b in pairs if (contrast(greys[a], greys[b]) > 1.5).sum() < 4]


def filled(ink):
    image = QImage(*CELL, QImage.Format.Format_ARGB32)
    image.fill(QColor(ink))
    return image


def test_red_and_green_alone_are_found_alike(qapp):
    assert alike_in_grey({"red": filled("#e0604a"), "green": filled("#23a37d")}) == [("red", "green")]


def test_the_cells_of_each_overlay_differ_without_colour(qapp):
    levels = Settings(name="").levels
    ground = {
        level.name: passability_image(pack_override(level.value, None), levels, CELL) for level in levels
    }
    assert alike_in_grey(ground) == []
    assert alike_in_grey({n: region_image(n, CELL) for n in range(MAX_REGION + 1)}) == []
    ways = tuple(Way(level.value) for level in levels[:-1])
    grades = (0, POCKET | 1, UNOBTAINABLE | 2, *range(1, len(ways) + 1))
    assert alike_in_grey({grade: grade_image(grade, Key(ways, ways, levels), CELL) for grade in grades}) == []


def test_walls_stand_out_from_grass_where_no_sign_fits(qapp):
    levels, speck = Settings(name="").levels, OrderedPair(2, 2)
    walk, solid = (in_grey(passability_image(pack_override(n, None), levels, speck)) for n in (0, SOLID))
    assert contrast(walk, solid).min() >= 3


def test_curves_of_one_colour_still_differ(qtbot):
    qtbot.addWidget(plot := LinePlot("Growth"))
    plot.resize(300, 200)
    pictures = {}
    for lit in range(4):
        plot.show_curves([Curve("", BLUE, range(20) if n == lit else [0] * 20) for n in range(4)], 1)
        pictures[lit] = plot.grab(QRect(150, 45, 130, 70)).toImage()
    assert alike_in_grey(pictures) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks(qapp, theme):
    apply_theme(theme)
    palette, grounds = QApplication.palette(), ("window", "base", "raised")
    pairs = {
        (ink, ground): (colour(ink), colour(ground))
        for ink, ground in (
            *itertools.product(("text", "muted"), (*grounds, "wash", "void")),
            *itertools.product(("danger", "caution"), grounds),
            ("accent", "base"),
        )
    }
    pairs["selected"] = palette.color(QPalette.ColorRole.HighlightedText), colour("accent")
    ratios = {key: contrast(*(luminance(each.getRgb()[:3]) for each in pair)) for key, pair in pairs.items()}
    assert {key: ratio for key, ratio in ratios.items() if ratio < 4.5} == {}
