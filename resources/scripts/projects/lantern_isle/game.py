"""Puts the maps, the database and the story together."""

from engine.model.actors import PartySetup, Start, Stock
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from resources.scripts.projects.common import project_with_art
from resources.scripts.projects.database import POTION, records_in
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle import records, story
from resources.scripts.projects.lantern_isle.maps import (
    armoury,
    bedchamber,
    cave,
    chandlery,
    cottage,
    guest_house,
    harbour,
    inn,
    quay,
    ruins,
    tower,
    wood,
    workshop,
    world,
)
from resources.scripts.projects.lantern_isle.translation import in_spanish
from resources.scripts.projects.prefabs import prefabs
from resources.scripts.projects.scenery.library import with_kind

# Each map's corner in the world view, in cells: around the world map, so that no arrow crosses another map.
_FOLDERS = {
    "": {world: (0, 0)},
    "Wick Harbour": {harbour: (3, -28), inn: (-20, -30), chandlery: (39, -28), cottage: (-15, -14)},
    "Saffron Quay": {quay: (30, 47), guest_house: (9, 46), armoury: (12, 61), workshop: (66, 49)},
    "Wilds": {wood: (-32, 1), cave: (63, 20), ruins: (-31, 25), tower: (63, -4), bedchamber: (65, -26)},
}


def _filed(game_map: Map, folder: str, x: int, y: int) -> Map:
    position = OrderedPair(x * game_map.cell_size.x, y * game_map.cell_size.y)
    return game_map.swap(folder=folder, world=WorldPlace(world="", position=position))


def lantern_isle() -> Project:
    maps = (
        _filed(module.build(), folder, *corner)
        for folder, corners in _FOLDERS.items()
        for module, corner in corners.items()
    )
    project = (
        with_kind(project_with_art("Lantern Isle"), "Countryside")
        .put(*maps, *records_in(records), *records_in(story), bedchamber.FINALE, *prefabs())
        .with_settings(
            id="lantern-isle",
            start=Start(map=fixed_id("map", harbour.NAME), position=harbour.START),
            party=PartySetup(
                members=(records.ROWAN.id,),
                facing=Compass.NORTH,
                gold=60,
                items=(Stock(item=POTION.id, count=3),),
            ),
            title_music=fixed_id("music", "Title"),
        )
    )
    return project.put(in_spanish(project))
