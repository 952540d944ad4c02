"""Aseprite's blend modes. Colours are rows of red, green and blue, from 0 to 1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
_Colours = NDArray[Any]
_PIXELS_AT_ONCE = 1 << 18
_TINY = 1e-6
_BRIGHTNESS = np.array([[0.3], [0.59], [0.11]], np.float32)


def _hard_light(under: _Colours, over: _Colours) -> _Colours:
    return np.asarray(np.where(over < 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over)))


def _soft_light(under: _Colours, over: _Colours) -> _Colours:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    darker = under - (1 - 2 * over) * under * (1 - under)
    return np.asarray(np.where(over <= 0.5, darker, under + (2 * over - 1) * (lifted - under)))


def _divided(under: _Colours, over: _Colours) -> _Colours:
    return np.asarray(np.minimum(1, under / np.maximum(over, _TINY)))


def _with_brightness(colours: _Colours, like: _Colours) -> _Colours:
    wanted = like @ _BRIGHTNESS
    moved = colours + wanted - colours @ _BRIGHTNESS
    least, most = moved.min(1, keepdims=True), moved.max(1, keepdims=True)
    moved = np.where(least < 0, wanted + (moved - wanted) * wanted / np.maximum(wanted - least, _TINY), moved)
    return np.where(
        most > 1, wanted + (moved - wanted) * (1 - wanted) / np.maximum(most - wanted, _TINY), moved
    )


def _with_saturation(colours: _Colours, like: _Colours) -> _Colours:
    spread = np.maximum(np.ptp(colours, 1, keepdims=True), _TINY)
    scaled: _Colours = (colours - colours.min(1, keepdims=True)) * np.ptp(like, 1, keepdims=True) / spread
    return scaled


# By their numbers in a file. 0 is the normal one.
_MODES: dict[int, Callable[[_Colours, _Colours], _Colours]] = {
    1: np.multiply,
    2: lambda under, over: under + over - under * over,  # screen
    3: lambda under, over: _hard_light(over, under),  # overlay
    4: np.minimum,
    5: np.maximum,
    6: lambda under, over: _divided(under, 1 - over),  # dodge
    7: lambda under, over: 1 - _divided(1 - under, over),  # burn
    8: _hard_light,
    9: _soft_light,
    10: lambda under, over: np.abs(under - over),  # difference
    11: lambda under, over: under + over - 2 * under * over,  # exclusion
    12: lambda under, over: _with_brightness(_with_saturation(over, under), under),  # hue
    13: lambda under, over: _with_brightness(_with_saturation(under, over), under),  # saturation
    14: lambda under, over: _with_brightness(over, under),  # colour
    15: _with_brightness,  # luminosity
    16: lambda under, over: np.minimum(1, under + over),  # addition
    17: lambda under, over: np.maximum(0, under - over),  # subtraction
    18: _divided,
}


def blend_onto(canvas: Pixels, image: Pixels, mode: int, opacity: int) -> None:
    """Changes the canvas, which is of the image's size. An unknown mode counts as the normal one."""
    rows = max(1, _PIXELS_AT_ONCE // image.shape[1])
    for top in range(0, len(image) if opacity else 0, rows):
        under, over = canvas[top : top + rows], image[top : top + rows]
        mixed = over[..., 3] != 0
        if opacity == 255:
            covers = mixed & ((under[..., 3] == 0) | ((over[..., 3] == 255) & (mode not in _MODES)))
            np.copyto(under, over, where=covers[..., None])
            mixed &= ~covers
        if mixed.any():
            under[mixed] = _mixed(under[mixed], over[mixed], mode, opacity)


def _mixed(below: Pixels, above: Pixels, mode: int, opacity: int) -> Pixels:
    under, under_alpha = np.hsplit(below / np.float32(255), [3])
    over, over_alpha = np.hsplit(above / np.float32(255), [3])
    over_alpha = np.rint(over_alpha * opacity) / 255
    alpha = under_alpha + over_alpha - under_alpha * over_alpha
    if mode in _MODES:
        # The fainter what lies below, the more the layer is drawn as a normal one.
        plainness = (1 - under_alpha) * (1 - under_alpha * over_alpha)
        over = over + (1 - plainness) * (_MODES[mode](under, over) - over)
    colours = under + (over - under) * over_alpha / np.maximum(alpha, _TINY)
    return np.asarray(np.rint(np.hstack((colours, alpha)).clip(0, 1) * 255), np.uint8)
