"""Puts the maps, the database and the story together."""

from engine.model.actors import PartySetup, Start, Stock
from engine.model.geometry import Compass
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

_FOLDERS = {
    "": (world,),
    "Wick Harbour": (harbour, inn, chandlery, cottage),
    "Saffron Quay": (quay, guest_house, armoury, workshop),
    "Wilds": (wood, cave, ruins, tower, bedchamber),
}


def lantern_isle() -> Project:
    maps = (module.build().swap(folder=folder) for folder, modules in _FOLDERS.items() for module in modules)
    project = (
        project_with_art("Lantern Isle")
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
