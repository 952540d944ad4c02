"""Light, tones and blends, as a browser's canvas and Qt paint them."""

import base64
import colorsys
import io
import json
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image as Pillow

from benchmarks.browser import CHROMIUM, chromium
from engine.model.geometry import Flip
from engine.player.web.canvas_painter import CanvasPainter
from engine.scene.draw import Box, ColourShift, DrawList, Glow, Image, Lighting, Rect, Scatter, Toned
from tests.formats.test_browser import painted_by_qt
from tests.worlds import png

SCREEN, WHOLE = Rect(4, 4, 120, 90), Rect(0, 0, 12, 8)
NOISE = np.random.default_rng(1).integers(0, 256, (8, 12, 4), np.uint8)
NOISE[..., 3] = np.choose(NOISE[..., 3] % 4, (0, 128, 255, 255))
ART = png(Pillow.fromarray(NOISE))
GROUND = [Box(SCREEN, "#c09060"), Image("art", WHOLE, Rect(4, 4, 120, 80))]
PICTURE = Image("art", WHOLE, Rect(20, 20, 48, 32))
GLOWS = (Glow(30.5, 40, 36, "#ffc880"), Glow(70, 50.25, 48, "#60a0ff", 0.6))
SEPIA = ColourShift(34, -34, -68, 170)
# With the most by which any channel may differ. The two smooth and round a little differently.
CASES = {
    "blends": ([PICTURE._replace(blend=each, opacity=0.7) for each in ("add", "multiply", "screen")], 4),
    "turned": ([PICTURE._replace(angle=90, flip=Flip.HORIZONTAL, tone=SEPIA)], 4),
    "hue": ([PICTURE._replace(tone=ColourShift(hue=-100))], 5),
    "flashed": ([PICTURE._replace(opacity=0, flash=0.8, flash_colour="#ff4020")], 3),
    "glows": (list(GLOWS), 8),
    "lighting": ([Lighting(Rect(1, -2, 130, 101), "#303860", GLOWS, 4)], 12),
    "scatter": ([Scatter((Box(Rect(1, 0, 1, 3), "#80ffffff"),), [(2, 2), (50, 60)], 2)], 3),
    "tone": ([Toned(GROUND, SEPIA)], 4),
}
PAGE = "<canvas width=130 height=100></canvas><script>canvas = document.querySelector('canvas'); page = {}</script>"


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_canvas_paints_effects_as_qt_does(qapp):
    painter, plain = CanvasPainter({"art": (99, WHOLE)}, {}), DrawList(SCREEN, GROUND)
    too_far_apart = {}
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(PAGE)
        for script in ("painting", "movies"):
            page.add_script_tag(
                content=(files("engine.player.web") / f"scripts/{script}.js").read_text("utf-8")
            )
        page.evaluate("content => decodeImage(new Uint8Array(content), 99)", list(ART))
        for name, (items, allowed) in CASES.items():
            draw_list = DrawList(SCREEN, [*GROUND, *items])
            by_qt = painted_by_qt(draw_list, {"art": ART}, 130, 100)
            assert np.abs(by_qt - painted_by_qt(plain, {"art": ART}, 130, 100)).max() > 30, name
            for _ in ("with new sheets", "with kept ones"):
                page.evaluate("strokes => page.paint(strokes)", json.dumps(painter.strokes(draw_list)))
                content = base64.b64decode(page.evaluate("canvas.toDataURL()").partition(",")[2])
                pixels = np.asarray(Pillow.open(io.BytesIO(content)).convert("RGB"), int)
                if (most := np.abs(pixels - by_qt).max()) > allowed:
                    too_far_apart[name] = most
    assert not too_far_apart


def test_a_tone_greys_and_then_moves_each_channel(qapp):
    colours = np.random.default_rng(2).integers(0, 256, (20, 3))
    boxes = [Box(Rect(x, 0, 1, 1), f"#{bytes(list(each)).hex()}") for x, each in enumerate(colours)]
    painted = painted_by_qt(DrawList(Rect(0, 0, 20, 1), [Toned(boxes, SEPIA)]), {}, 20, 1)[0]
    grey = (colours @ (0.3, 0.59, 0.11))[:, None]
    expected = np.clip(colours + (grey - colours) * 170 / 255 + (34, -34, -68), 0, 255)
    assert np.abs(painted - expected).max() <= 3


@pytest.mark.parametrize("degrees", [120, -45, 333])
def test_a_hue_is_turned_as_in_hls(qapp, degrees):
    art, image = (
        png(Pillow.fromarray(NOISE[..., :3])),
        Image("art", WHOLE, WHOLE, tone=ColourShift(hue=degrees)),
    )
    painted = painted_by_qt(DrawList(WHOLE, [image]), {"art": art}, 12, 8).reshape(-1, 3)
    given = (colorsys.rgb_to_hls(*each / 255) for each in NOISE[..., :3].reshape(-1, 3))
    expected = np.array([colorsys.hls_to_rgb((hue + degrees / 360) % 1, *rest) for hue, *rest in given])
    assert np.abs(painted - 255 * expected).max() <= 1
