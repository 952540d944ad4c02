"""Makes templates, and changes what a thing takes from its own."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from editor.document.edits.copies import SHAPES, shifted
from editor.document.edits.map_edits import put_part
from editor.document.edits.repointing import IID, with_ids
from editor.document.edits.template_links import (
    PAGES,
    PROPERTY,
    Linkable,
    in_step,
    on_the_same_foot,
    pattern_of,
    placed_like,
)
from engine.model.actors import EntityPage, Placement
from engine.model.free_shapes import Point
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.shapes import title_of

_MOST_CELLS = 32  # of a template's side, which only its picture in the palette goes by


@dataclass(frozen=True)
class OfTemplate:
    """The object or entity that a template holds."""

    id: str
    at: OrderedPair = ORIGIN  # it is shown as if it stood here, so that its routes can be drawn on a map

    def read(self, project: Project) -> Sequence[Record]:
        prefab = project.prefabs.get(self.id)
        return [shifted(prefab.pattern, *self.at)] if prefab and prefab.pattern else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        prefab = project.prefabs[self.id]
        return project.put(template_of(records[0], prefab.name, prefab.content.cell_size, self.id))


def shown_on(game_map: Map, template_id: str) -> OfTemplate:
    """As if it stood where the first of its things on that map does."""
    things: tuple[Linkable, ...] = (*game_map.objects, *game_map.actors)
    return OfTemplate(template_id, next((t.position for t in things if t.template == template_id), ORIGIN))


def template_of(thing: Linkable, name: str, cell_size: OrderedPair, key: str) -> Prefab:
    """A template with this id, which holds a copy of the thing."""
    pattern = with_ids({thing.id: f"{key}-thing"}, shifted(thing, -thing.position.x, -thing.position.y))
    pattern = pattern.swap(template=key, overridden=(), properties=pattern.properties.without(IID))
    parts: dict[str, Any] = {"actors": (pattern,)}
    width = height = 1
    if isinstance(pattern, MapObject):
        layer = ObjectLayer(id=f"{key}-layer", name=SHAPES)
        parts = {"objects": (pattern.swap(layer=layer.id, shift=Point()),), "object_layers": (layer,)}
        sides = zip((pattern.width, pattern.height), cell_size, strict=True)
        width, height = (min(max(1, math.ceil(pixels / side)), _MOST_CELLS) for pixels, side in sides)
    grid = Grid.empty(width, height)
    content = Map(
        id=f"{key}-map", name="", width=width, height=height, cell_size=cell_size, overrides=grid, **parts
    )
    return Prefab(id=key, name=name, content=content)


def make_template(project: Project, game_map: Map, thing: Linkable, name: str) -> Project:
    """The thing is the first to follow it."""
    template = template_of(thing, name, game_map.cell_size, new_id(name))
    own = (f"{PROPERTY}iid",) if IID in thing.properties else ()
    return project.put(template, put_part(game_map, thing.swap(template=template.id, overridden=own)))


def apply_to_template(project: Project, game_map: Map, thing: Linkable) -> Project:
    """Its template becomes just like it, so that all the others follow."""
    old = project.prefabs[thing.template or ""]
    template = template_of(thing, old.name, game_map.cell_size, old.id)
    kept = tuple(path for path in thing.overridden if path == f"{PROPERTY}iid")
    return project.put(template, put_part(game_map, thing.swap(overridden=kept)))


def reset(project: Project, game_map: Map, thing: Linkable, paths: Collection[str]) -> Project:
    """These parts are as its template has them again."""
    pattern: Any = pattern_of(project, thing)
    freed: Any = thing.swap(overridden=tuple(path for path in thing.overridden if path not in paths))
    followed = in_step(freed, placed_like(pattern, thing, game_map))
    return project.put(put_part(game_map, on_the_same_foot(freed, followed, game_map)))


def detach(project: Project, game_map: Map, thing: Linkable) -> Project:
    """It stays as it is, and follows its template no more."""
    return project.put(put_part(game_map, thing.swap(template=None, overridden=())))


def overrides_of(thing: Linkable) -> dict[str, str]:
    """In words, by path. An LDtk id is always the thing's own, and is not among them."""
    return {path: _in_words(thing, path) for path in thing.overridden if path != f"{PROPERTY}iid"}


def _in_words(thing: Linkable, path: str) -> str:
    if path.startswith(PROPERTY):
        return path.removeprefix(PROPERTY)
    match path.split("."):
        case [_, number, name] if isinstance(thing, Placement) and name in EntityPage.model_fields:
            title = title_of(EntityPage, name)
            return f"{title}, on page {int(number) + 1}" if thing.pages[1:] and number.isdecimal() else title
        case [name] if name in type(thing).model_fields:
            return "All pages" if name == PAGES else title_of(type(thing), name)
    return path.capitalize()
