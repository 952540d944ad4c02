"""A map's list of encounters, as a table for each region that meets other troops."""

from collections import Counter, defaultdict

import numpy as np

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.documents import MapFileData, Numbers
from engine.model.enemies import Encounter, EncounterTable
from engine.model.limits import MAX_REGION
from engine.model.maps import EncounterZone

_MOST_WEIGHT, _MOST_STEPS = 1000, 9999
_IN_BUSHES = 200
_Weights = tuple[tuple[int, int], ...]  # by the troop's number


def _weights_in(data: MapFileData, region: int) -> _Weights:
    weights: Counter[int] = Counter()
    for each in filter(None, data.encounter_list):
        if each.weight > 0 and (not each.region_set or region in each.region_set):
            weights[each.troop_id] += within(each.weight, 1, 1 << 30)
    return tuple(weights.items())


def encounter_zones(
    conversion: Conversion, number: int, data: MapFileData, regions: Numbers
) -> tuple[EncounterZone, ...]:
    """Also adds their tables. A region that the list names has one even if it is not painted yet."""
    if not data.encounter_list:
        return ()
    ids, game = conversion.ids, conversion.game
    named = {
        n for each in filter(None, data.encounter_list) for n in range(MAX_REGION + 1) if n in each.region_set
    }
    alike: defaultdict[_Weights, list[int]] = defaultdict(list)
    for region in sorted({0, *named, *np.unique(regions).tolist()}):
        alike[_weights_in(data, region)].append(region)
    for troop in sorted({troop for weights in alike for troop, _ in weights}):
        if game.name_of(Table.TROOPS, troop) is None:
            said = f"Its encounters name troop {troop}, which does not exist, so that one is left out."
            game.report.note(game.data_file(f"Map{number:03}.json"), said)
    zones = []
    for weights, where in alike.items():
        met = {troop: weight for troop, weight in weights if game.name_of(Table.TROOPS, troop) is not None}
        if not met:
            continue
        scale = min(1, _MOST_WEIGHT / max(met.values()))
        troops = (Encounter(troop=ids.of(Table.TROOPS, n), weight=max(1, round(met[n] * scale))) for n in met)
        name = ids.name(Table.MAP_INFOS, number)[:180] + f", region {where[0]}" * bool(where[0])
        # Where the draw falls on a troop that does not exist, the count starts again.
        steps = data.encounter_step * sum(weight for _, weight in weights) / sum(met.values())
        table = EncounterTable(
            id=ids.made("encounters", number, where[0]),
            name=name,
            steps=within(steps, 1, _MOST_STEPS),
            in_bushes=_IN_BUSHES,
            troops=tuple(troops),
        )
        conversion.add(table)
        zones += [EncounterZone(table=table.id, region=region) for region in where]
    return tuple(sorted(zones, key=lambda zone: zone.region))
