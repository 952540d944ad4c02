"""Our PNG writer against the libraries' quickest settings, on a large map: python -m benchmarks.png"""

import io
import time
from collections.abc import Callable

import numpy as np
from PIL import Image
from PyQt6.QtCore import QBuffer
from PyQt6.QtGui import QImage, QImageWriter

from editor.document.blocks import grid_of, read_whole
from editor.render.picture import render_map
from editor.render.pixels import to_pixels
from editor.render.png import encode_png
from editor.shipped_projects import sample_folders
from engine import load
from engine.model.grid import Grid

_SIDE, _RUNS = 256, 5
_QT_LEVEL_1 = 12  # Qt scales 0 to 100 onto zlib's 0 to 9


def _picture() -> QImage:
    """The sample's largest map, repeated."""
    project = load(sample_folders()[0])
    original = max(project.maps.values(), key=lambda each: each.width * each.height)

    def repeated(grid: Grid) -> Grid:
        return grid_of(np.pad(read_whole(grid), ((0, _SIDE - grid.height), (0, _SIDE - grid.width)), "wrap"))

    layers = tuple(layer.swap(cells=repeated(layer.cells)) for layer in original.tiles)
    large = original.swap(width=_SIDE, height=_SIDE, tiles=layers, overrides=Grid.empty(_SIDE, _SIDE))
    return render_map(project, large)


def _by_qt(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(_QT_LEVEL_1)
    writer.write(image)
    return buffer.data().data()


def _by_pillow(image: QImage) -> bytes:
    pixels = to_pixels(image.convertToFormat(QImage.Format.Format_RGBA8888))
    encoded = io.BytesIO()
    Image.fromarray(pixels[..., None].view(np.uint8)).save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


def _measured(write: Callable[[QImage], bytes], image: QImage) -> tuple[float, int]:
    start = time.process_time()
    size = len(write(image))
    return time.process_time() - start, size


def main() -> None:
    image = _picture()
    print("| writer | time | file |\n| --- | --- | --- |")
    for name, write in {"Tilewright": encode_png, "Qt": _by_qt, "Pillow": _by_pillow}.items():
        seconds, size = min(_measured(write, image) for _ in range(_RUNS))
        print(f"| {name} | {seconds:.2f} s | {size / 1e6:.1f} MB |")


if __name__ == "__main__":
    main()
