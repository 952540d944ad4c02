"""Where random battles cannot be left out of account: no luck avoids them, and they may be deadly."""

import math

import numpy as np

from editor.analysis.battles.prospects import Prospects
from editor.document.blocks import read_whole
from engine.commands.scenes import Fight
from engine.model.cells import REGION_BITS, pack_region
from engine.model.enemies import EncounterTable
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

_FEWEST_STEPS_TO_AVOID = 3


def can_be_avoided(project: Project, prospects: Prospects, table: EncounterTable) -> bool:
    """For as long as the party walks, at the highest rate that battles can come at."""
    if project.settings.event_rules.battles_come_at_any_step:
        return False
    rates = [max((each.encounter_rate for each in project.vehicles.values()), default=100), table.in_bushes]
    rates += (each.rate for each in prospects.traits if each.sort == "random_battles")
    return table.steps / math.prod(max(1, each / 100) for each in rates) >= _FEWEST_STEPS_TO_AVOID


def is_a_hazard(project: Project, prospects: Prospects, table: EncounterTable) -> bool:
    """False if, with luck, any party can cross its ground and be none the worse."""
    troops = [each.troop for each in table.troops if each.weight]
    if (
        not troops
        or not all(key in project.troops for key in troops)
        or can_be_avoided(project, prospects, table)
    ):
        return False
    return not any(prospects.any_party_survives(Fight(troop=key, opening="by_chance")) for key in troops)


def cells_with(game_map: Map, tables: set[str]) -> set[OrderedPair]:
    """Those on which one of these encounter tables may be active."""
    regions = {zone.region for zone in game_map.encounters if zone.table in tables}
    if not regions:
        return set()
    painted = read_whole(game_map.overrides) & REGION_BITS
    kinds = [pack_region(each) for each in regions]
    return {OrderedPair(int(x), int(y)) for y, x in zip(*np.nonzero(np.isin(painted, kinds)), strict=True)}
