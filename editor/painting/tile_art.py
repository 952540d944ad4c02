"""What a map's tiles look like, coarsely: enough to tell what hides what, and which tiles look alike."""

import threading
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from editor.document.caches import by_equality
from editor.media.assets import pixels_of, size_of
from editor.painting.cell_table import CellTable
from editor.painting.regions import turn_array
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.placement import Tilesets, place_cell, tilesets_of

Patches = NDArray[np.float32]  # a cell in 4 by 4 patches: the mean red, green, blue and alpha of each
FULL_COVER = 0xFFFF
HIDING_ALPHA = 190
_SIDE, _SAMPLES = 4, 4  # patches along a cell, and samples along a patch
_BITS = 1 << np.arange(_SIDE * _SIDE)
_MOST_DECODED = 32 << 20  # bytes


class TileArt:
    """`cover` gives for each cell a bit for every patch in which its tile hides what is under it."""

    def __init__(self, source: tuple[Mapping[str, bytes], Tilesets, OrderedPair]) -> None:
        self._assets, self._tilesets, self._cell_size = source
        self.cover = CellTable(self._cover)
        self._patches: dict[int, Patches | None] = {0: np.zeros((_SIDE, _SIDE, 4), np.float32)}
        self._decoded: dict[str, NDArray[np.uint8]] = {}
        self._lock = threading.Lock()  # a slow preview asks from another thread

    def patches(self, cell: int) -> Patches | None:
        """What the tile shows within its own cell, with colours multiplied by alpha. None without art."""
        with self._lock:
            if cell not in self._patches:
                self._patches[cell] = self._measure(cell)
            return self._patches[cell]

    def _cover(self, cell: int) -> int:
        patches = self.patches(cell)
        if patches is None:  # it is drawn as a placeholder
            return FULL_COVER
        return int(_BITS[patches[..., 3].ravel() >= HIDING_ALPHA].sum())

    def samples(self, cell: int) -> NDArray[np.float32] | None:
        """As `patches`, but 16 by 16 single pixels. They are not remembered."""
        with self._lock:
            return self._sample(cell)

    def _measure(self, cell: int) -> Patches | None:
        samples = self._sample(cell)
        return None if samples is None else samples.reshape(_SIDE, _SAMPLES, _SIDE, _SAMPLES, 4).mean((1, 3))

    def _sample(self, cell: int) -> NDArray[np.float32] | None:
        blit = place_cell(self._tilesets, cell, self._cell_size)
        image, source, target = self._image(blit.art_path), blit.source, blit.target
        if image is None or source.right > image.shape[1] or source.bottom > image.shape[0]:
            return None
        art = turn_array(image[source.y : source.bottom, source.x : source.right], blit.flip)
        steps = (np.arange(_SIDE * _SAMPLES) + 0.5) / (_SIDE * _SAMPLES)
        across = (steps * self._cell_size.x - target.x) / target.width
        down = (steps * self._cell_size.y - target.y) / target.height
        rows, columns = (down * art.shape[0]).astype(int), (across * art.shape[1]).astype(int)
        samples = art.take(rows, 0, mode="clip").take(columns, 1, mode="clip").astype(np.float32)
        samples[(down < 0) | (down >= 1)] = 0
        samples[:, (across < 0) | (across >= 1)] = 0
        samples[..., :3] *= samples[..., 3:] / 255
        return np.asarray(samples)

    def _image(self, path: str) -> NDArray[np.uint8] | None:
        if path not in self._decoded and size_of(self._assets.get(path)):
            if sum(image.nbytes for image in self._decoded.values()) > _MOST_DECODED:
                self._decoded.clear()
            self._decoded[path] = pixels_of(self._assets[path])
        return self._decoded.get(path)


_art_for = by_equality(TileArt, most=2)  # a preview may add a tileset that the map lacks


def art_of(project: Project, game_map: Map) -> TileArt:
    """Remembered for as long as the art, the map's tilesets and its cell size stay the same."""
    return _art_for((project.assets, tilesets_of(project, game_map), game_map.cell_size))
