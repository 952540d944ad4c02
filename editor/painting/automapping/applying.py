"""Automapping on command, of a whole map or of a selection."""

from collections.abc import Sequence

from editor.document.blocks import whole
from editor.document.edits.reframing import MapFrame, reframe
from editor.painting.automapping.in_force import SeededRules, rules_in_force
from editor.painting.automapping.places import bits_of
from editor.painting.automapping.results import (
    with_objects_placed,
    with_properties_copied,
    with_tiles_written,
)
from editor.painting.automapping.running import AutomappingRun
from editor.painting.automapping.workspace import RuleWorkspace, WorkingBox
from editor.painting.regions import Region
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage.progress import Progress, no_progress

_FARTHEST_OFF_THE_MAP = 32  # that a radius makes rules look
_TILED_CHUNK = 16


def automapped(
    project: Project, game_map: Map, selection: Region | None = None, progress: Progress = no_progress
) -> Project:
    """The very same project if the rules change nothing. An infinite map grows to hold what they write.

    Raises ValueError: a RuleListError, or past a limit of the map.
    """
    rules = rules_in_force(project, game_map)
    if not rules.steps:
        return project
    bounds = whole(game_map.overrides)
    far = sum(step.rules.options.radius + step.rules.extent for step in rules.steps)
    box = box_for(game_map, rules.steps, (selection.area if selection else bounds).widened(far))
    space = RuleWorkspace(game_map, box)
    if selection or game_map.infinite:
        run = AutomappingRun(space, bits_of(selection.over(box.area)) if selection else box.on_map)
    else:
        run = AutomappingRun(space, None, box.on_map)
    run.run(rules.steps, progress)
    result, shift = game_map, ORIGIN
    if game_map.infinite and (frame := _frame_around(space)):
        project = reframe(project, game_map, frame)
        result, shift = project.maps[game_map.id], frame.shift
    result = with_tiles_written(result, rules, run, shift=shift)
    result = with_objects_placed(result, rules, run.object_matches, run.doomed, shift)
    return project.put(with_properties_copied(result, run))


def box_for(game_map: Map, steps: Sequence[SeededRules], wanted: Rect) -> WorkingBox:
    """As much of the wanted area as rules can see. Where they wrap round an edge, it is all of the map."""
    bounds = whole(game_map.overrides)
    margins = [min(step.rules.options.radius, _FARTHEST_OFF_THE_MAP) + step.rules.extent for step in steps]
    widest = bounds.widened(sum(margins) if game_map.infinite else max(margins))
    return WorkingBox(
        game_map, widest if wraps_in(game_map, steps, wanted) else wanted.clipped(widest) or widest
    )


def wraps_in(game_map: Map, steps: Sequence[SeededRules], area: Rect) -> bool:
    """Whether a rule that is tried in this area may go round an edge of the map."""
    is_inside = area.clipped(whole(game_map.overrides)) == area
    return not (is_inside or game_map.infinite) and any(step.rules.options.wraps for step in steps)


def _frame_around(space: RuleWorkspace) -> MapFrame | None:
    """None if nothing was written off the map. It grows by whole chunks, as in Tiled."""
    bounds, painted = whole(space.map.overrides), space.box.mask_of(0)
    for name in space.written:
        painted |= space.block(name) != 0
    region = Region.around(space.box.area, painted)
    needed = bounds.united(region.area) if region else bounds
    if needed == bounds:
        return None
    beyond = -needed.x, -needed.y, needed.right - bounds.right, needed.bottom - bounds.bottom
    left, top, right, bottom = (-(-cells // _TILED_CHUNK) * _TILED_CHUNK for cells in beyond)
    return MapFrame(
        OrderedPair(left + bounds.width + right, top + bounds.height + bottom), OrderedPair(left, top)
    )
