"""Puts the three kinds of scenery into projects and onto maps."""

from functools import cache

from editor.document.edits.value_edits import put_values
from engine.model.cells import pack_tile
from engine.model.grid import Grid
from engine.model.layers import Depth, Layer, LayerRules
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import value_place
from engine.model.settings import Settings
from engine.model.tiles import Tileset
from resources.scripts.art.pieces import Cell
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.scenery import cave, countryside, town
from resources.scripts.projects.scenery.rule_draft import RuleDraft

_KINDS = {"Countryside": countryside, "Cave": cave, "Town": town}


def _values_id(name: str) -> str:
    return fixed_id("tileset", f"{name} values")


@cache
def _drafts(name: str) -> tuple[RuleDraft, RuleDraft]:
    drafts: tuple[RuleDraft, RuleDraft] = _KINDS[name].drafts(_values_id(name))
    return drafts


def with_kind(project: Project, name: str) -> Project:
    values = Tileset(id=_values_id(name), name=f"{name} values", holds_values=True, fit_to_cell=True)
    project = put_values(project, values, *_KINDS[name].VALUES)
    for draft in _drafts(name):
        project = draft.put_in(project)
    return project


def scenery() -> Project:
    """With no map. The editor copies from it."""
    project = Project(settings=Settings(name="Scenery"))
    for name in _KINDS:
        project = with_kind(project, name)
    return project


def drawn_by(name: str, game_map: Map, values: dict[Cell, str]) -> Map:
    """With these values and the kind's two rule layers, under the map's own layers."""

    def layer(title: str) -> Layer:
        key = fixed_id(f"layer/{game_map.name}", title)
        return Layer(id=key, name=title, cells=Grid.empty(*game_map.size))

    slot = len(game_map.tilesets) + 1
    cells = {value.name: pack_tile(slot, value_place(value.number)) for value in _KINDS[name].VALUES}
    source = layer("Values").evolve(values=_values_id(name), in_game=False)
    source = source.evolve(cells=source.cells.with_cells({at: cells[each] for at, each in values.items()}))
    drawn = (
        layer(draft.name).evolve(depth=depth, rules=LayerRules(rule_set=draft.id, source=source.id))
        for draft, depth in zip(_drafts(name), (Depth.BELOW_ACTORS, Depth.AMONG_ACTORS), strict=True)
    )
    return game_map.evolve(
        tilesets=(*game_map.tilesets, _values_id(name)), tiles=(source, *drawn, *game_map.tiles)
    )
