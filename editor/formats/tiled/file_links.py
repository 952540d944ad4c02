"""An exported map calls other maps, their objects and tilesets by ids, which their files may not state.

So it says in one property where each of them lies. Both directions are here.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal
from xml.etree.ElementTree import Element

from pydantic import Field, TypeAdapter

from editor.formats.importing.files import plain_path
from editor.formats.importing.staged import FileLink
from editor.formats.tiled import own_data
from editor.formats.tiled.documents import TiledElement, parse_document
from editor.formats.tiled.patching.linked_files import LinkedFiles, file_text, reference
from editor.formats.tiled.patching.map_file import WrittenMap, numbers_in
from editor.formats.tiled.to_xml import add_properties, element
from engine.model.fields import Kind, PropertyValue
from engine.model.ids import Id
from engine.model.references import targets

LINKS = own_data.PREFIX + "links"
_Place = tuple[Literal["map", "object", "tileset"], str, Annotated[int, Field(ge=0)]]


def read_links(file: Path, properties: Mapping[str, PropertyValue]) -> list[FileLink]:
    """Of the map in that file. Raises ValueError."""
    if LINKS not in properties:
        return []
    stated = TypeAdapter(dict[Id, _Place]).validate_python(own_data.unpack(properties, LINKS))
    return [FileLink(key, kind, plain_path(file.parent / path), n) for key, (kind, path, n) in stated.items()]


def with_links(
    files: LinkedFiles, paths: Mapping[str, str], maps: Mapping[str, WrittenMap]
) -> Iterator[tuple[str, bytes]]:
    """The file of each map. Both tables are by its id."""
    words = {key: _ids_in(each.content) for key, each in maps.items() if not _is_as_read(files, key, each)}
    # The objects of a map that is written afresh keep their ids when its file alone is imported again.
    afresh = {key: set(each.objects) - {""} for key, each in maps.items() if key not in files.origins.maps}
    referred_to = targets(files.project, Kind.THING) if any(afresh.values()) else set()
    for key, objects in afresh.items():
        words[key] |= objects & referred_to
    places = _places(files, paths, maps, set().union(*words.values()))
    for key, written in maps.items():
        named = {word: places[word] for word in words.get(key, ()) if word in places and word != key}
        links = {word: (kind, reference(paths[key], path), n) for word, (kind, path, n) in named.items()}
        yield paths[key], _stating(written.content, links) if links else written.content


def _is_as_read(files: LinkedFiles, key: str, written: WrittenMap) -> bool:
    return key in files.origins.maps and written.content == files.origins.maps[key].content


def _ids_in(content: bytes) -> set[str]:
    """All that may be one. Only properties of ours hold any."""
    text = content.replace(b"\0", b"").decode("latin-1")  # it may be UTF-16
    return set(re.findall(r"[a-z0-9][a-z0-9_-]+", text)) if own_data.PREFIX in text else set()


def _places(
    files: LinkedFiles, paths: Mapping[str, str], maps: Mapping[str, WrittenMap], wanted: set[str]
) -> dict[str, _Place]:
    places: dict[str, _Place] = {}
    for key, written in maps.items():
        if key in wanted and Path(paths[key]).stem != key:
            places[key] = "map", paths[key], 0
        if not wanted.isdisjoint(written.objects):
            numbered = zip(written.objects, numbers_in(written.content)[1], strict=True)
            places |= {each: ("object", paths[key], n) for each, n in numbered if each in wanted and n >= 0}
        for index, each in enumerate(written.tilesets):
            if each in wanted and not files.tileset_path(each):
                places.setdefault(each, ("tileset", paths[key], index))
    for path, origin in files.origins.tilesets.items():
        if origin.id in wanted:
            places[origin.id] = "tileset", path, 0
    return places


def _stating(content: bytes, links: Mapping[str, object]) -> bytes:
    """Those of an earlier export stay, since what has not been edited still has the ids of that time."""
    earlier = TiledElement.model_validate({"properties": parse_document(Path(), content).get("properties")})
    stated = json.dumps({**own_data.unpack(earlier.properties, LINKS), **links}, sort_keys=True)
    text, old, new = file_text(content), Element("map"), Element("map")
    add_properties(new, {LINKS: stated})
    for root in (old, new):  # properties come before these
        element(root, "tileset")
    text.apply(old, new, {})
    return text.content()
