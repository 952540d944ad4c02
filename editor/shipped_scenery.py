"""The starter's rules for countryside, cave and town. A project takes them when a map first uses them."""

from functools import cache

from editor.shipped_projects import SCENERY, with_file
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import retarget, targets
from engine.model.rule_sets import RuleSet
from engine.storage.folder import load_folder

SCENERY_NAMES = ("Countryside", "Cave", "Town")


@cache
def _library() -> Project:
    return load_folder(SCENERY)


def scenery_rule_sets(name: str) -> list[RuleSet]:
    """Of one of `SCENERY_NAMES`: what lies flat, and then what stands on it."""
    rule_sets = sorted(_library().rule_sets.values(), key=lambda each: each.name)
    return [each for each in rule_sets if each.name.split()[0] == name]


def is_scenery(rule_set: RuleSet) -> bool:
    """Whether it is one of the starter's, however it has been changed."""
    return rule_set.id in _library().rule_sets


def with_scenery(project: Project, rule_sets: list[RuleSet]) -> Project:
    """With those of the starter's sets that it lacks, and their values and tiles. What it has is kept."""
    library = _library()
    for rule_set in (each for each in rule_sets if each.id not in project.rule_sets):
        project = project.put(rule_set)
        for key in (key for key in (rule_set.values, *rule_set.tilesets) if key not in project.tilesets):
            tileset = library.tilesets[key]
            for path in sorted(targets(tileset, Kind.ASSET)):
                project, own_path = with_file(project, path, library.assets[path])
                tileset = retarget(tileset, Kind.ASSET, {path: own_path})
            project = project.put(tileset)
    return project


def with_scenery_of(project: Project, game_map: Map) -> Project:
    """With the starter's sets that the map's layers name."""
    lacking = {layer.rules.rule_set for layer in game_map.tiles if layer.rules} - project.rule_sets.keys()
    if not lacking:
        return project
    return with_scenery(project, [each for key, each in _library().rule_sets.items() if key in lacking])
