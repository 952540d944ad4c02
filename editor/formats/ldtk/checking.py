"""Holds what the rules draw against the tiles that the file stores, so that no level looks otherwise here.

LDtk draws a cell again only when something near it is edited. So the stored tiles may be those of an earlier
version than the file's, or of rules that have since been changed.
"""

from typing import NamedTuple

from editor.document.autotiling.free_tiles import FreeTile, planes_holding
from editor.document.edits.map_edits import put_part
from editor.formats.importing.staged import DraftMap, StagedImport
from editor.formats.ldtk.rules import EarlierWay, RuleArt, with_ways
from editor.formats.ldtk.stored_tiles import ruled_tiles, tiles_that_differ
from engine.model.autotiling.jobs import job_of
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer
from engine.model.project import Project
from engine.model.rule_sets import RuleSet
from engine.model.wording import counted

# Each way with all that outlasted it, as a release had them, and then each alone, as some previews did.
_WAYS_TO_TRY = [
    *(list(EarlierWay)[:count] for count in range(2, len(EarlierWay) + 1)),
    *([each] for each in EarlierWay),
]


class StoredLayer(NamedTuple):
    """A rule layer, with the tiles that its file has for it."""

    layer: Layer
    art: RuleArt
    tiles: list[FreeTile]


def keep_stored_pictures(
    staged: StagedImport, classes: Project, levels: list[tuple[DraftMap, list[StoredLayer]]]
) -> None:
    """Each rule set follows the version that fits the most layers. Any others keep their stored tiles."""
    project = classes.put(*(draft.tileset for draft in staged.tilesets.values()))
    users: dict[str, list[tuple[DraftMap, StoredLayer]]] = {}
    for draft, layers in levels:
        for stored in layers:
            assert stored.layer.rules
            users.setdefault(stored.layer.rules.rule_set, []).append((draft, stored))
    for key, own in users.items():
        staged.rule_sets[key], differences = _best_fitting(project, staged.rule_sets[key], own)
        for (draft, stored), places in zip(own, differences, strict=True):
            if places:
                _keep(staged, draft, stored, places)


def _best_fitting(
    project: Project, given: RuleSet, users: list[tuple[DraftMap, StoredLayer]]
) -> tuple[RuleSet, list[int]]:
    """With the number of places in which each layer then differs."""
    best, tried = (given, _differences(project, given, users)), [given]
    for ways in _WAYS_TO_TRY:
        misfits = [user for user, places in zip(users, best[1], strict=True) if places]
        if not misfits or (earlier := with_ways(given, ways)) in tried:
            continue
        tried.append(earlier)
        if 0 in _differences(project, earlier, misfits):
            differences = _differences(project, earlier, users)
            if differences.count(0) > best[1].count(0):
                best = earlier, differences
    return best


def _differences(project: Project, rule_set: RuleSet, users: list[tuple[DraftMap, StoredLayer]]) -> list[int]:
    project, counts = project.put(rule_set), []
    for draft, (layer, art, tiles) in users:
        work = job_of(project, draft.map, layer)
        drawn = ruled_tiles(*work) if work else []
        counts.append(tiles_that_differ(tiles, drawn, art.given.tile_size, art.opaque))
    return counts


def _keep(staged: StagedImport, draft: DraftMap, stored: StoredLayer, places: int) -> None:
    game_map, side = draft.map, stored.art.given.tile_size
    where, layer = f"{draft.file}, level {game_map.name}", game_map.layer(stored.layer.id)
    assert layer
    differ = (
        f"The stored tiles of “{layer.name}” differ from what its rules draw, in {counted(places, 'place')}"
    )
    try:
        planes = planes_holding(stored.tiles, OrderedPair(side, side), game_map.cell_size, game_map.size)
    except ValueError as error:
        staged.report.lose(where, f"{differ}. It is drawn by the rules, since {error}.")
        return
    draft.map = put_part(game_map, layer.evolve(drawn=planes))
    staged.report.note(
        where, f"{differ}. They show as stored, until you paint its values or change its rules."
    )
