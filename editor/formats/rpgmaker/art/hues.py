"""Turns an image's colours round the colour wheel."""

import numpy as np

from editor.media.assets import encode_pixels, pixels_of


def with_hue(content: bytes, degrees: int) -> bytes:
    """Each pixel keeps its lightness and saturation. Raises OSError if the image is damaged."""
    pixels = pixels_of(content)
    seen = pixels[..., 3] > 0
    colours = pixels[seen][:, :3].astype(np.float32)
    red, green, blue = colours.T
    most = colours.max(axis=1)
    span = most - colours.min(axis=1)
    by_sector = np.select(
        [red == most, green == most], [green - blue, blue - red + 2 * span], red - green + 4 * span
    )
    sixths = by_sector / np.maximum(span, 1) + degrees / 60
    for channel, start in enumerate((5, 3, 1)):
        place = (start + sixths) % 6
        pixels[..., channel][seen] = np.rint(most - span * np.clip(np.minimum(place, 4 - place), 0, 1))
    return encode_pixels(pixels)
