"""Ids that follow from files, and so are the same each time that a folder is opened.

What is made while it is open has an id already, which then stands in for the one that follows: an alias.
"""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from editor.document.tiled_folders import OWN_FOLDER
from editor.formats.importing.naming import Naming, PartIds
from engine.model.ids import fixed_id, fixed_suffix, slug
from engine.storage.layout import ASSETS, is_asset

Aliases = Mapping[str, str]  # from the id that follows from a file to the one in use


def relative(root: Path, file: Path | str) -> str:
    """With slashes. It may lead upwards."""
    try:
        return Path(os.path.relpath(file, root)).as_posix()
    except ValueError:  # it is on another drive
        return Path(file).as_posix()


def id_of_file(path: str) -> str:
    return fixed_id(Path(path).stem, path)


class FolderNaming(Naming):
    def __init__(self, root: Path, aliases: Aliases) -> None:
        super().__init__()
        self._root, self._aliases = root, aliases
        self._embedded = Counter[str]()

    def map_id(self, file: Path, name: str) -> str:
        return id_of_file(relative(self._root, file))

    def tileset_id(self, file: Path | None, name: str, image: Path | None) -> str:
        if file:
            return id_of_file(relative(self._root, file))
        key = relative(self._root, image) if image else name
        self._embedded[key] += 1
        return fixed_id(Path(key).stem, f"{key} {self._embedded[key]}")

    def template_id(self, file: Path) -> str:
        return id_of_file(relative(self._root, file))

    def rule_list_id(self, file: Path) -> str:
        return self.known_as(id_of_file(relative(self._root, file)))

    def art_path(self, file: Path, colour_key: str | None) -> str | None:
        path = relative(self._root, file)
        own = path.removeprefix(f"{OWN_FOLDER}/")
        if own != path and is_asset(own) and not colour_key:
            return own
        return f"{ASSETS}/art-{slug(file.stem) or 'x'}-{fixed_suffix(f'{path} {colour_key}')}.png"

    def known_as(self, key: str) -> str:
        return self._aliases.get(key, key)


def with_part_aliases(
    aliases: Aliases, path: str, kind: str, keys: Sequence[str], numbers: Sequence[int]
) -> dict[str, str]:
    """For the layers or the objects of a written map, which has these ids here and these numbers there.

    An object is on one map only, while a map's duplicate has the same ids for its layers.
    """
    ids = PartIds(Naming(), id_of_file(path), kind)
    pairs = {ids.take(number): key for key, number in zip(keys, numbers, strict=True)}
    taken = set(keys)
    kept = {
        derived: key
        for derived, key in aliases.items()
        if derived not in pairs and (key not in taken or _is_of_another_map(derived, path))
    }
    return kept | {derived: key for derived, key in pairs.items() if key and key != derived}


def derived_ids(aliases: Aliases, path: str = "") -> dict[str, str]:
    """By the ids in use. Of layers, only those of the map at `path`."""
    return {key: derived for derived, key in aliases.items() if not _is_of_another_map(derived, path)}


def _is_of_another_map(derived: str, path: str) -> bool:
    """Whether it is the id of a layer, and not of one in that file."""
    layer = re.fullmatch(r"layer-(?:at-)?\d+-(\w+)", derived)
    return layer is not None and layer[1] != fixed_suffix(id_of_file(path))


def with_ids_replaced(content: bytes, replacements: Mapping[str, str]) -> bytes:
    """In JSON, wherever they stand. An id ends in a checksum or in random letters, so no word is like one."""
    if not replacements:
        return content
    return re.sub(
        rb"[a-z0-9][a-z0-9_-]+",
        lambda found: replacements.get(found[0].decode(), found[0].decode()).encode(),
        content,
    )
