"""Which encounter table a region of a map has. Region 0 is the cells that have none painted."""

from engine.model.maps import EncounterZone, Map


def zones_of(game_map: Map, region: int) -> list[EncounterZone]:
    return [zone for zone in game_map.encounters if zone.region == region]


def usual_table(game_map: Map, region: int) -> str | None:
    """The one that counts while no condition holds."""
    return next((zone.table for zone in zones_of(game_map, region)[::-1] if zone.condition is None), None)


def with_usual_table(game_map: Map, region: int, table: str | None) -> Map:
    """It goes before the region's tables that have a condition, so that those can take over."""
    if table == usual_table(game_map, region):
        return game_map
    old = game_map.encounters
    at = next((n for n, zone in enumerate(old) if zone.region == region), len(old))
    usual = [] if table is None else [EncounterZone(table=table, region=region)]
    rest = (zone for zone in old[at:] if zone.region != region or zone.condition is not None)
    return game_map.evolve(encounters=(*old[:at], *usual, *rest))
