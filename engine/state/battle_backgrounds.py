"""Which of a map's pictures shows behind a battle."""

from engine.model.ground import tiles_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.state.entities import Party
from engine.state.scenery import SceneryChanges


def battle_background_for(
    project: Project, scenery: SceneryChanges, game_map: Map, party: Party
) -> str | None:
    """The one that a command has set, or else that of the party's terrain, or else the map's own."""
    if game_map.terrain_backgrounds and game_map.id not in scenery.battle_backgrounds:
        tiles = tiles_at(project, game_map, party.current_location)
        tags = {tag.casefold() for tile, _ in tiles for tag in tile.tags}
        for each in reversed(game_map.terrain_backgrounds):
            if (party.ride or not each.aboard) and tags.issuperset(map(str.casefold, each.tags)):
                return each.background
    return scenery.battle_background_on(game_map)
