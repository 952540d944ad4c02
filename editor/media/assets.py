"""Brings art into a project."""

import io
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.files import real_path
from engine.model.geometry import OrderedPair
from engine.model.ids import slug
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.storage.errors import FileError, LimitError
from engine.storage.folder import read_plain_file
from engine.storage.layout import ASSETS

if TYPE_CHECKING:  # Pillow is slow to load
    from PIL.Image import Image

ASEPRITE_SUFFIXES = (".aseprite", ".ase")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", *ASEPRITE_SUFFIXES)
KEPT_SOURCES = f"{ASSETS}/sources/"  # copies of imported files, which no record names
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")
_KEPT_SIZES = 20_000
_sizes: dict[tuple[int, int], OrderedPair | None] = {}


class ImageFile(NamedTuple):
    """An image that is known to decode, as a PNG: the one format that every front end reads."""

    name: str
    content: bytes
    size: OrderedPair
    file: Path = Path()


def read_picture(path: Path, first_frame: bool = False) -> ImageFile:
    """Raises FileError."""
    return decode_picture(path, read_chosen_file(path), first_frame)


def read_chosen_file(path: Path) -> bytes:
    """Refuses a link out of its folder, which in a stranger's files may lead to anything private."""
    real = real_path(path)
    if not real.is_relative_to(real_path(path.parent)):
        raise FileError(path, f"it is a link to {real}; if you want that file, choose it there")
    return read_plain_file(path, path)


def decode_picture(path: Path, content: bytes, first_frame: bool = False) -> ImageFile:
    """Raises FileError, or LimitError for an image that is too large.

    An Aseprite file gives a sheet of all its frames, or with `first_frame` only that.
    """
    from PIL import Image

    if path.suffix.lower() in ASEPRITE_SUFFIXES:
        return _decode_aseprite(path, content, first_frame)
    Image.MAX_IMAGE_PIXELS = None  # the limit below applies instead, before any pixel is decoded
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=_FORMATS) as image,
        ):
            if max(image.size) > MAX_IMAGE_SIDE:
                cause = f"the image is {image.width}×{image.height} pixels"
                raise LimitError(path, f"{cause}; the limit is {MAX_IMAGE_SIDE} a side")
            image.load()
            if image.format != "PNG":
                content = as_png(image.convert("RGBA"))
            return ImageFile(path.stem, content, OrderedPair(*image.size), path)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise FileError(path, "this is not a PNG, JPEG, BMP, GIF or WebP image, or it is damaged") from None


def _decode_aseprite(path: Path, content: bytes, first_frame: bool) -> ImageFile:
    from editor.media.aseprite import chunks, sheet

    if not chunks.is_aseprite(content):
        raise FileError(path, "this is not an Aseprite file")
    try:
        pixels = sheet.sheet_of(content, first_frame)
    except chunks.TooLargeError as error:
        raise LimitError(path, str(error)) from None
    except ValueError as error:
        raise FileError(path, f"this Aseprite file cannot be read, since {error}") from None
    return ImageFile(path.stem, encode_pixels(pixels), OrderedPair(pixels.shape[1], pixels.shape[0]), path)


def asset_path(name: str, taken: Iterable[str], word: str = "art", suffix: str = ".png") -> str:
    """A path for a new asset that none of the `taken` has, in any letter case."""
    # The word in front keeps clear of names that Windows forbids, such as “con” and “aux”.
    stem = f"{ASSETS}/{word}-{slug(name) or 'x'}"
    taken = {path.lower() for path in taken}
    path, number = f"{stem}{suffix}", 1
    while path in taken:
        number += 1
        path = f"{stem}-{number}{suffix}"
    return path


def add_asset(project: Project, picture: ImageFile) -> tuple[Project, str]:
    """Also returns the asset's path. Like art gets a file of its own, since it may be repainted alone."""
    path = asset_path(picture.name, project.assets)
    return project.evolve(assets=project.assets.set(path, picture.content)), path


def pixels_of(content: bytes) -> NDArray[np.uint8]:
    """An image as rows of red, green, blue and alpha."""
    from PIL import Image

    with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
        if not image.mode.startswith("I"):
            return np.array(image.convert("RGBA"))
        # Pillow would clip 16-bit grey to white.
        deep = np.array(image)
        grey = np.rint(deep / 257)
        alpha = np.where(deep == image.info.get("transparency", -1), 0, 255)
        return np.dstack([grey, grey, grey, alpha]).astype(np.uint8)


def art_of_tiles(project: Project, tiles: Iterable[MapTile]) -> Iterator[tuple[MapTile, NDArray[np.uint8]]]:
    """Each tile whose art is there, with its pixels."""
    image_at = cache(lambda path: pixels_of(project.assets[path]))
    for tile in tiles:
        if size_of(project.assets.get(tile.art_path or "")):
            (x, y), (width, height) = tile.art_origin, tile.art_resolution or (0, 0)
            yield tile, image_at(tile.art_path)[y : y + height, x : x + width]


def tile_pixels(
    project: Project, tileset: Tileset, places: Iterable[OrderedPair]
) -> dict[OrderedPair, NDArray[np.uint8]]:
    return {tile.place: pixels for tile, pixels in art_of_tiles(project, map(tileset.tile, places))}


def as_png(image: "Image") -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def encode_pixels(pixels: NDArray[np.uint8]) -> bytes:
    """Rows of red, green, blue and alpha, as a PNG."""
    from PIL import Image

    return as_png(Image.fromarray(pixels))


def size_of(content: bytes | None) -> OrderedPair | None:
    """None unless it is an image."""
    if not content:
        return None
    key = len(content), hash(content)  # the content itself would keep every old version of a file alive
    if key not in _sizes:
        if len(_sizes) >= _KEPT_SIZES:
            _sizes.clear()
        try:
            _sizes[key] = decode_picture(Path(), content).size
        except FileError:
            _sizes[key] = None
    return _sizes.get(key)
