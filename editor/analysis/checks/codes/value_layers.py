"""`missing-value`: a value layer holds something that is none of its values."""

from collections.abc import Iterator

import numpy as np

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.edits.subjects import OnMap
from engine.model.cells import FLIP_SHIFT, pack_tile
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, EMPTY_CHUNK, Grid

# For each value layer of each map, the last cells that were found sound, and the values that there were.
_sound: dict[tuple[str, str], tuple[Grid, list[int]]] = {}


def check(survey: Survey) -> Iterator[Problem]:
    """After a stroke, only what it changed is read."""
    project, known = survey.as_stored, _sound.copy()
    _sound.clear()
    for game_map in project.maps.values():
        for layer in game_map.tiles:
            if (value_set := project.tilesets.get(layer.values or "")) is None:
                continue
            slots = [slot for slot, key in enumerate(game_map.tilesets, 1) if key == value_set.id]
            values = [0, *(pack_tile(slot, tile.place) for slot in slots for tile in value_set.tiles)]
            old, old_values = known.get((game_map.id, layer.id), (None, None))
            if (cell := _first_stray(layer.cells, values, old if old_values == values else None)) is None:
                _sound[game_map.id, layer.id] = layer.cells, values
                continue
            place = Place(
                f"{game_map.label} › {layer.label}", game_map.id, cell, OnMap(game_map.id, layer.id)
            )
            cause = f"it holds something that is not, or no longer, a value of “{value_set.label}”"
            yield Problem("missing-value", "warning", cause, place, f"{game_map.id}/{layer.id}")


def _first_stray(grid: Grid, values: list[int], sound: Grid | None) -> OrderedPair | None:
    for row, band in enumerate(grid.bands):
        if (sound and band in sound.bands[row : row + 1]) or band.count(EMPTY_CHUNK) == len(band):
            continue
        cells = np.frombuffer(b"".join(band), "<u4") & np.uint32((1 << FLIP_SHIFT) - 1)
        if not (fits := np.isin(cells, values)).all():
            column, y, x = map(int, np.unravel_index(fits.argmin(), (len(band), CHUNK, CHUNK)))
            return OrderedPair(column * CHUNK + x, row * CHUNK + y)
    return None
