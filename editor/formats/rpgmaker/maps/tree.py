"""The tree of maps. A map with others under it lies first in a folder of its own name."""

from collections import defaultdict
from typing import NamedTuple

from editor.document.edits import folders
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.documents import MapInfoData

_LONGEST_PATH = 1000


class TreePlace(NamedTuple):
    folder: str
    order: int


def tree_places(conversion: Conversion, numbers: set[int]) -> dict[int, TreePlace]:
    """For each of these maps. One whose parent is gone, or is its own descendant, goes to the top."""
    rows = conversion.game.rows(Table.MAP_INFOS, MapInfoData)
    infos = {number: rows.get(number) or MapInfoData(order=1 << 30) for number in numbers}
    in_order = sorted(numbers, key=lambda number: (infos[number].order, number))
    children = defaultdict(list)
    for number in in_order:
        children[infos[number].parent_id].append(number)
    places: dict[int, TreePlace] = {}
    taken = {each.folder for each in conversion.base.maps.values()}
    first = 1 + max((each.order for each in conversion.base.maps.values()), default=0)
    tops = [number for number in in_order if infos[number].parent_id not in numbers]
    waiting = [(number, "") for number in reversed(tops + in_order)]
    while waiting:
        number, folder = waiting.pop()
        if number in places:
            continue
        name = conversion.ids.name(Table.MAP_INFOS, number).replace(folders.SEPARATOR, "-")
        own = folders.joined(folder, name)
        own = f"{own} {number}" if own in taken else own
        if children[number] and len(own) <= _LONGEST_PATH:
            taken.add(folder := own)
        places[number] = TreePlace(folder, first + len(places))
        waiting += [(child, folder) for child in reversed(children[number])]
    return places
