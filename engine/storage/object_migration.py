"""Format 1 had no object layers. Pictures lay on tile layers, and other objects only named a group."""

import re
import zlib
from typing import Any

from engine.model.ids import slug

Fields = dict[str, Any]
_SHARED = ("name", "depth", "visible", "in_game", "locked", "opacity", "tint", "offset")
_FLAGS = ("wrap", "bold", "italic", "underline", "strikeout", "kerning")


def text_from_tiled(stated: Fields) -> Fields:
    """The fields of an ObjectText, from those under Tiled's names. What makes no sense is left out."""
    text: Fields = {"words": str(stated.get("text", "")), "font": str(stated.get("fontfamily", ""))[:200]}
    text |= {name: str(stated[name]).lower() in ("1", "true") for name in _FLAGS if name in stated}
    if size := re.fullmatch(r"(\d{1,9})(\.\d*)?", str(stated.get("pixelsize"))):
        text["size"] = min(max(1, int(size[1])), 1024)
    if colour := re.fullmatch(r"#?((?:[0-9a-fA-F]{2}){3,4})", str(stated.get("color"))):
        text["colour"] = f"#{colour[1]}"
    for ours, theirs, known in (("across", "halign", ("right", "justify")), ("down", "valign", ("bottom",))):
        if stated.get(theirs) in ("center", *known):
            text[ours] = stated[theirs].replace("center", "centre")
    return text


def with_object_layers(game_map: Fields) -> None:
    """Changes a map's fields so that it looks and plays as it did. Each reading gives the same ids."""
    objects, tiles = game_map.get("objects", []), game_map.get("tiles", [])
    if not objects or "object_layers" in game_map:
        return
    pictured = {thing.get("layer") for thing in objects if thing.get("tile") or thing.get("image")}
    layers: dict[str, Fields] = {}
    homes, order = {}, []
    for layer in tiles:
        order.append(layer["id"])
        if layer["id"] in pictured:
            key = homes[layer["id"]] = _id_for(layer["name"], f"pictures of {layer['id']}")
            layers[key] = {"id": key, "draw_order": "as_listed"} | {
                n: layer[n] for n in _SHARED if n in layer
            }
            order.append(key)
    for thing in objects:
        group = thing.pop("group", "")
        if thing.get("layer") in homes and thing.get("shape") != "text":
            thing["layer"] = homes[thing["layer"]]
            continue
        key = thing["layer"] = _id_for(group, f"group {group}")
        if key not in layers:
            layers[key] = {"id": key, "name": group or "Objects", "draw_order": "as_listed"}
            order.append(key)
        if thing.get("shape") == "text" or thing.get("tile") or thing.get("image"):
            layers[key]["in_game"] = False  # players never saw these
        if thing.get("shape") == "text":
            properties = thing.get("properties", {})
            names = [name for name in properties if re.fullmatch(r"text\.[a-z]+", name)]
            thing["text"] = text_from_tiled({name[5:]: properties.pop(name) for name in names})
    game_map |= {"object_layers": list(layers.values()), "layer_order": order}


def _id_for(name: str, meaning: str) -> str:
    return f"{slug(name) or 'objects'}-{zlib.crc32(meaning.encode(errors='replace')):08x}"
