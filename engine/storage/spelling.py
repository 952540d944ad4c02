"""File names as Windows and macOS take them: which ones mean the same file, and which are forbidden."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from engine.model.actors import Sprite
from engine.model.fields import Kind
from engine.model.frozen import R
from engine.model.maps import Map
from engine.model.media import Font, Picture, Sound
from engine.model.prefabs import Prefab
from engine.model.references import Use, rewrite
from engine.model.tiles import Tileset


def folded(path: str) -> str:
    """The same whatever the slashes, the letter case and the way that accents are encoded."""
    return unicodedata.normalize("NFD", posixpath.normpath(path.replace("\\", "/"))).casefold()


class Speller:
    def __init__(self, assets: Iterable[str]) -> None:
        self._assets = set(assets)
        self._by_fold: dict[str, list[str]] = {}
        for path in self._assets:
            self._by_fold.setdefault(folded(path), []).append(path)

    def respelled(self, record: R) -> R:
        """The very same record if nothing in it is misspelled. Scripts name no files, and are skipped."""
        changed: Any = record
        if isinstance(record, Prefab):
            content = self.respelled(record.content)
            changed = record if content is record.content else record.swap(content=content)
        elif isinstance(record, Map):
            objects = tuple(rewrite(each, self._true) if each.image else each for each in record.objects)
            images = tuple(rewrite(each, self._true) for each in record.image_layers)
            if (objects, images) != (record.objects, record.image_layers):
                changed = record.swap(objects=objects, image_layers=images)
        elif isinstance(record, Tileset | Sprite | Picture | Sound | Font):
            changed = rewrite(record, self._true)
        return changed  # type: ignore[no-any-return]

    def _true(self, use: Use) -> str:
        return self.meant(use.target) if use.kind is Kind.ASSET else use.target

    def meant(self, path: str) -> str:
        """The asset's own spelling. Between two files that it could mean, nothing is guessed."""
        if path in self._assets:
            return path
        alike = self._by_fold.get(folded(path), [])
        return alike[0] if len(alike) == 1 else path


def file_name(title: str) -> str:
    """The title, without what some file system forbids."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", title).strip(" .")[:80]
    name = name.encode(errors="ignore")[:200].decode(errors="ignore").strip(" .")  # 255 bytes at most
    return re.sub(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(?=\.|$)", r"\1 game", name)
