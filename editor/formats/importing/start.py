"""Where the party begins after an import: as the files say, or else on an open cell."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Mask, read_block, whole
from editor.document.edits.map_edits import things_on
from editor.document.edits.thing_edits import place_start
from editor.formats.importing.guesses import Answers, ObjectRole, objects_as
from editor.formats.importing.outlines import cell_of
from editor.formats.importing.staged import DraftMap
from editor.formats.report import Report
from editor.painting.ground import GroundReader
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.model.references import retarget
from engine.model.search import reachable
from engine.scene.draw import Rect
from engine.scene.objects import as_placed

_FIRST_LOOK = 256


def _numbered_regions(is_open: Mask) -> NDArray[np.int32]:
    """From 1, for each open cell. SciPy does this too, but loading it would slow the opening of a folder."""
    begins = is_open & ~np.pad(is_open, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(is_open.shape) * is_open
    touching = is_open[:-1] & is_open[1:] & (begins[:-1] | begins[1:])
    joined = defaultdict(list)
    for upper, lower in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        joined[upper].append(lower)
        joined[lower].append(upper)
    numbers = np.zeros(int(begins.sum()) + 1, np.int32)
    for run in range(1, len(numbers)):
        if not numbers[run]:
            numbers[list(reachable([run], joined.__getitem__))] = run
    return numbers[runs]


def _open_cell(project: Project, game_map: Map) -> OrderedPair | None:
    """Near the middle of the open region that has the most going on in it, or else of the largest.

    The largest alone is often the empty land around a walled town.
    """
    everything = whole(game_map.overrides)
    left, top = (game_map.width - _FIRST_LOOK) // 2, (game_map.height - _FIRST_LOOK) // 2
    middle = Rect(left, top, _FIRST_LOOK, _FIRST_LOOK)
    for area in dict.fromkeys((middle.clipped(everything) or everything, everything)):
        ground = GroundReader().read(project, game_map, area)
        is_open = (ground != 0) & (ground & 0xFF <= project.settings.party.travel_power)
        if not is_open.any():
            continue
        things = [(each.position.x - area.x, each.position.y - area.y) for each in things_on(game_map)]
        things = [(x, y) for x, y in things if 0 <= x < area.width and 0 <= y < area.height]
        if not is_open.all():
            regions = _numbered_regions(is_open)
            sizes = np.bincount(regions.ravel())
            busy = np.bincount([regions[y, x] for x, y in things], minlength=len(sizes))
            is_open = regions == 1 + np.argmax((sizes * (1 + busy) ** 2)[1:])
        rows, columns = np.nonzero(is_open)
        # A cell that would set something off, or hide the party under a roof, comes last.
        awkward = np.zeros(is_open.shape, np.bool_)
        for x, y in things:
            awkward[y, x] = True
        for layer in game_map.layers_in_game():
            if layer.depth is not Depth.BELOW_ACTORS:
                awkward |= read_block(layer.cells, area) != 0
        best = np.lexsort((np.hypot(rows - rows.mean(), columns - columns.mean()), awkward[rows, columns]))[0]
        return OrderedPair(int(columns[best]) + area.x, int(rows[best]) + area.y)
    return None


def _with_settings(project: Project, stated: dict[str, Any], tileset_ids: dict[str, str | None]) -> Project:
    """The rows of the mapping that the project has already are kept."""
    settings = retarget(project.with_settings(**stated).settings, Kind.TILESET, tileset_ids)
    rows = dict.fromkeys((*settings.mapping, *project.settings.mapping))
    return project.swap(settings=settings.evolve(mapping=tuple(rows)))


def note_unused_start(drafts: list[DraftMap], answers: Answers, report: Report) -> None:
    """For a game that keeps the start that it has."""
    marked = (draft for draft, _ in objects_as(ObjectRole.START, drafts, answers))
    if draft := next((each for each in drafts if each.start), None) or next(marked, None):
        report.note(draft.file, "It has a start, but the game keeps its own. The Start tool moves it.")


def with_start(
    project: Project,
    drafts: list[DraftMap],
    answers: Answers,
    move_start: bool,
    report: Report,
    tileset_ids: dict[str, str | None],
) -> Project:
    """A start that is stated comes first, then an object that marks one. See `finish_import` for the rest."""
    had_start = project.settings.start is not None
    given = [(draft, draft.start.position) for draft in drafts if draft.start]
    marked = [
        (d, cell_of(as_placed(d.map, t), d.map.cell_size))
        for d, t in objects_as(ObjectRole.START, drafts, answers)
    ]
    for draft, cell in (*given, *marked):
        game_map = project.maps[draft.map.id]
        if not game_map.contains(cell):
            report.note(draft.file, "A start lies outside the map, and was not used.")
            continue
        if draft.settings and not had_start:
            try:
                project = _with_settings(project, draft.settings, tileset_ids)
            except (ValueError, TypeError):
                report.note(draft.file, "The party's settings in it are damaged, and were not used.")
        more = " There are other starts." if len(given) + len(marked) > 1 else ""
        report.note(draft.file, f"The party starts on {game_map.name}, at {cell.x}, {cell.y}.{more}")
        return place_start(project, game_map, cell)
    if had_start and not move_start:
        return project
    for draft in drafts:
        if found := _open_cell(project, project.maps[draft.map.id]):
            place = f"{draft.map.name}, at {found.x}, {found.y}"
            report.note(draft.file, f"No start was given, so the party starts on {place}.")
            return place_start(project, draft.map, found)
    if drafts and not had_start:
        words = "No cell is open, so the party starts in a corner. Paint some passability."
        report.note(drafts[0].file, words)
        return place_start(project, drafts[0].map, ORIGIN)
    return project
