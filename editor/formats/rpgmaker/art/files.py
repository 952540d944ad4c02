"""Reads a game's images and sounds, each once, and reports those that cannot be had."""

import io
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from PIL import Image

from editor.formats.rpgmaker.art.placeholders import placeholder_image, placeholder_sound
from editor.formats.rpgmaker.conversion import Conversion
from editor.media.assets import ImageFile, decode_picture
from editor.media.media_files import decode_sound
from engine.model.geometry import OrderedPair
from engine.model.media_formats import declared_size

T = TypeVar("T")

MISSING = "Used by the game, but missing from its folder"
ENCRYPTED = (
    "The art or sound of this game is encrypted, so placeholders stand in for it. "
    "Ask its author for the project's folder, and import that."
)
_ENCRYPTED_IMAGES = (".png_", ".rpgmvp")
_ENCRYPTED_SOUNDS = (".ogg_", ".rpgmvo", ".m4a_", ".rpgmvm")


class GameImage(NamedTuple):
    path: str  # of its asset
    size: OrderedPair
    content: bytes | None  # None if the file is missing or damaged
    is_encrypted: bool = False  # the content is then a placeholder


class GameSound(NamedTuple):
    path: str  # of its asset
    content: bytes


def _checked_picture(file: Path, content: bytes) -> ImageFile:
    """A PNG whose checksums hold is not decoded, which would take most of an import's time."""
    size = declared_size(content)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=["PNG"]) as png,
        ):
            png.verify()
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, Image.DecompressionBombError):
        size = None
    return ImageFile(file.stem, content, size, file) if size else decode_picture(file, content)


class MediaFiles:
    """The files under img, audio and movies."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._game = conversion.game
        self._images: dict[tuple[str, str], GameImage] = {}
        self._sounds: dict[tuple[str, str], GameSound] = {}
        self.met_encrypted = False

    def has_image(self, folder: str, name: str) -> bool:
        """Also if it is encrypted."""
        return self._game.find(f"img/{folder}", name, (".png", *_ENCRYPTED_IMAGES)) is not None

    def image(self, folder: str, name: str, usual_size: OrderedPair, cell: OrderedPair | None) -> GameImage:
        """One that cannot be had is taken to be of the usual size, and cut into such cells."""
        if (folder, name) not in self._images:
            content, size = None, usual_size
            is_encrypted = self._is_encrypted(f"img/{folder}", name, (".png",), _ENCRYPTED_IMAGES)
            if is_encrypted:
                content = placeholder_image(folder, name, size, cell or size)
            elif picture := self.read(f"img/{folder}", name, (".png",), _checked_picture):
                content, size = picture.content, picture.size
            path = self._conversion.add_file(name, content, folder)
            self._images[folder, name] = GameImage(path, size, content, is_encrypted)
        return self._images[folder, name]

    def sound(self, folder: str, name: str) -> GameSound:
        """Such as ("audio/bgm", "Theme1"). Silence stands in for an encrypted one."""
        if (folder, name) not in self._sounds:
            suffixes = (".webm", ".mp4") if folder == "movies" else (".ogg", ".m4a")
            content, suffix = None, suffixes[0]
            if self._is_encrypted(folder, name, suffixes, _ENCRYPTED_SOUNDS):
                content, suffix = placeholder_sound(f"{folder}/{name}"), ".wav"
            elif sound := self.read(folder, name, suffixes, decode_sound):
                content, suffix = sound.content, sound.suffix
            path = self._conversion.add_file(name, content, folder.rpartition("/")[2], suffix)
            self._sounds[folder, name] = GameSound(path, content or b"")
        return self._sounds[folder, name]

    def read(
        self, folder: str, name: str, suffixes: Sequence[str], parse: Callable[[Path, bytes], T]
    ) -> T | None:
        """The first of the files that is whole. Those that are not are reported, and so is having none."""
        files = [file for suffix in suffixes if (file := self._game.find(folder, name, (suffix,)))]
        if not files:
            self._conversion.report.note(MISSING, f"{folder}/{name}{suffixes[0]}")
        for file in files:
            with self._conversion.attempt(file):
                return self._game.sources.read(file, parse)
        return None

    def _is_encrypted(self, folder: str, name: str, plain: Sequence[str], encrypted: Sequence[str]) -> bool:
        """By its name alone. Such a file is never opened."""
        if self._game.find(folder, name, plain) or not self._game.find(folder, name, encrypted):
            return False
        if not self.met_encrypted:
            self.met_encrypted = True
            self._conversion.report.summary.append(ENCRYPTED)
        return True
