"""Edits of the terrains that Tiled stored before 1.5.

Terrain types keep their form while it can say all. Else they become a Wang set, as when Tiled saves them.
"""

from xml.etree.ElementTree import Element

from editor.formats.tiled.from_xml import wang_id
from editor.formats.tiled.patching.json_tree import JsonNode
from editor.formats.tiled.patching.xml_tree import XmlNode
from editor.formats.tiled.to_xml import element

_OLD_COLOURS = ("wangedgecolor", "wangcornercolor")  # in the order in which reading numbers them
_FLIPS = ("hflip", "vflip", "dflip")
_CORNERS = (7, 1, 5, 3)  # of a Wang id: top left, top right, bottom left, bottom right
_TERRAIN_TYPES = {"name": "Terrains", "type": "corner", "tile": "-1"}


def match_old_terrains(node: XmlNode | JsonNode, old: Element, new: Element) -> None:
    """Changes a tileset in its file, and its two versions, so that their difference can be applied."""
    if icons := _icons_of(node):
        _as_terrain_types(old, icons)
        if _suits_terrain_types(new):
            _as_terrain_types(new, icons)
    if isinstance(node, XmlNode):
        wang_sets = [each for holder in node.all_of("wangsets") for each in holder.all_of("wangset")]
        renewed = list(map(_renew_xml, wang_sets))
    else:
        renewed = list(map(_renew_json, node.items("wangsets")))
    for was, is_renewed in zip(old.findall("wangsets/wangset"), renewed, strict=False):
        if is_renewed:
            del was.attrib["type"]  # so that the file gains it


def _icons_of(node: XmlNode | JsonNode) -> list[tuple[str, object]]:
    """The name of each terrain type, and the tile that stands for it."""
    if isinstance(node, JsonNode):
        return [(each.get("name"), each.get("tile")) for each in node.items("terrains")]
    types = (each for holder in node.all_of("terraintypes") for each in holder.all_of("terrain"))
    return [(each.get("name") or "", each.get("tile")) for each in types]


def _suits_terrain_types(tileset: Element) -> bool:
    wang = tileset.find("wangsets/wangset")
    if wang is None or wang.attrib != _TERRAIN_TYPES or wang.find("properties") is not None:
        return False
    colours = wang.findall("wangcolor")
    return bool(colours) and all(not each.get("color") and each.get("probability") == "1" for each in colours)


def _as_terrain_types(tileset: Element, icons: list[tuple[str, object]]) -> None:
    """Its first Wang set."""
    (holder,) = tileset.findall("wangsets")
    wang, types = holder[0], Element("terraintypes")
    colours = wang.findall("wangcolor")
    for number, colour in enumerate(colours):
        if_renamed = icons[number][1] if len(icons) == len(colours) else -1
        name = colour.get("name", "")
        element(types, "terrain", name=name, tile=dict(icons).get(name, if_renamed)).extend(colour)
    tiles = {int(tile.get("id", 0)): tile for tile in tileset.findall("tile")}
    for marked in wang.findall("wangtile"):
        number, around = int(marked.get("tileid", 0)), list(map(int, marked.get("wangid", "").split(",")))
        corners = ",".join(str(around[at] - 1) if around[at] else "" for at in _CORNERS)
        tiles.setdefault(number, element(None, "tile", id=number)).set("terrain", corners)
    holder.remove(wang)
    others = [child for child in tileset if child.tag not in ("tile", "wangsets")]
    tileset[:] = [
        *others,
        types,
        *(tiles[number] for number in sorted(tiles)),
        *([holder] if len(holder) else []),
    ]


def _in_one_list(around: list[int], edge_colours: int) -> list[int]:
    """Corners counted in a list of their own."""
    return [n + edge_colours if n and at % 2 else n for at, n in enumerate(around)]


def _renew_xml(wang: XmlNode) -> bool:
    """Returns whether it was of the old form. Tiled no longer reads flipped tiles."""
    edges, corners = map(wang.all_of, _OLD_COLOURS)
    if not (edges or corners):
        return False
    tiles = [each for each in wang.all_of("wangtile") if {*map(each.get, _FLIPS)} <= {None, "0", "false"}]
    others = [child for child in wang.children if child.tag not in (*_OLD_COLOURS, "wangtile")]
    for colour in (*edges, *corners):
        colour.head, colour.foot = (
            text.replace(colour.tag, "wangcolor", 1) for text in (colour.head, colour.foot)
        )
        colour.tag = "wangcolor"
    for tile in tiles:
        around = _in_one_list(list(map(int, wang_id(tile.get("wangid") or "0"))), len(edges))
        tile.set("wangid", ",".join(map(str, around)))
    wang.children = [*others, *edges, *corners, *tiles]
    return True


def _renew_json(wang: JsonNode) -> bool:
    edges, corners = wang.get("edgecolors") or [], wang.get("cornercolors") or []
    if not (edges or corners):
        return False
    tiles = [each for each in wang.get("wangtiles") or () if not any(map(each.get, _FLIPS))]
    wang.set("colors", [*edges, *corners])
    wang.set("edgecolors", None)
    wang.set("cornercolors", None)
    renewed = [
        {"tileid": each["tileid"], "wangid": _in_one_list(each["wangid"], len(edges))} for each in tiles
    ]
    wang.set("wangtiles", renewed)
    return True
