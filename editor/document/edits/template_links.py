"""Keeps things in step with their templates.

A linked thing holds all its values, so nothing that draws or plays it knows of templates. Its `overridden`
names the parts that are its own, and every commit copies the others in.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from editor.document.edits.copies import shifted, shifted_onto
from editor.document.edits.repointing import IID, with_ids
from engine.model.actors import EntityPage, Placement
from engine.model.frozen import FrozenMap, same
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.objects import anchored, to_map, turned

Linkable = MapObject | Placement
L = TypeVar("L", bound=Linkable)
PROPERTY, PAGES, SIZE = "properties.", "pages", "size"
_NEVER_SHARED = {"id", "template", "overridden", "position", "shift", "layer", "properties"}
_ABSENT = object()


def patterns_of(project: Project) -> dict[str, Linkable]:
    """What each template holds, by its id."""
    return {key: pattern for key, prefab in project.prefabs.items() if (pattern := prefab.pattern)}


def pattern_of(project: Project, thing: object) -> Linkable | None:
    """What its template holds. None if it has none, or is no object or entity."""
    prefab = project.prefabs.get(getattr(thing, "template", None) or "")
    pattern = prefab.pattern if prefab else None
    return pattern if type(pattern) is type(thing) else None


def placed_like(pattern: L, thing: Linkable, game_map: Map | None) -> L:
    """The pattern where the thing stands, with its routes and points, and meaning the thing by “itself”."""
    if pattern.id == thing.id:
        return pattern
    offset = thing.position.x - pattern.position.x, thing.position.y - pattern.position.y
    moved = shifted_onto(game_map, pattern, *offset) if game_map else shifted(pattern, *offset)
    return with_ids({pattern.id: thing.id}, moved)


def shared_parts(thing: Linkable) -> dict[str, Any]:
    """All that it can take from a template, by path. An entity's name is always its own."""
    parts = {name: getattr(thing, name) for name in type(thing).model_fields if name not in _NEVER_SHARED}
    if isinstance(thing, Placement):
        del parts["name"], parts[PAGES]
        for number, page in enumerate(thing.pages):
            parts |= {f"{PAGES}.{number}.{name}": getattr(page, name) for name in EntityPage.model_fields}
    else:
        parts[SIZE] = parts.pop("width"), parts.pop("height")  # as in Tiled, which overrides both or neither
    return parts | {PROPERTY + name: value for name, value in thing.properties.items()}


def differences(one: Linkable, other: Linkable) -> set[str]:
    """The paths of the parts that differ. If they have not as many pages, those are one part."""
    own, theirs = shared_parts(one), shared_parts(other)
    paths = {path for path in own | theirs if not same(own.get(path, _ABSENT), theirs.get(path, _ABSENT))}
    if isinstance(one, Placement) and isinstance(other, Placement) and len(one.pages) != len(other.pages):
        return {PAGES, *(path for path in paths if not path.startswith(PAGES))}
    return paths


def in_step(thing: L, pattern: L, own: Mapping[str, Any] | None = None) -> L:
    """With the values of a pattern that is `placed_like` it, but for its own. It may be the very same."""
    if own is None:
        own = _own_parts(thing, thing.overridden)
    parts = {
        path: value for path, value in (shared_parts(pattern) | dict(own)).items() if value is not _ABSENT
    }
    fields = {path: value for path, value in parts.items() if "." not in path}
    if SIZE in fields:
        fields["width"], fields["height"] = fields.pop(SIZE)
    named = {path.removeprefix(PROPERTY): v for path, v in parts.items() if path.startswith(PROPERTY)}
    fields |= {"properties": FrozenMap(named), "overridden": tuple(sorted(own))}
    if isinstance(pattern, Placement) and PAGES not in own:
        fields[PAGES] = tuple(
            page.swap(**{name: parts[f"{PAGES}.{number}.{name}"] for name in EntityPage.model_fields})
            for number, page in enumerate(pattern.pages)
        )
    changes = {name: value for name, value in fields.items() if not same(value, getattr(thing, name))}
    return thing.swap(**changes) if changes else thing  # type: ignore[return-value]


def _own_parts(thing: Linkable, paths: Iterable[str]) -> dict[str, Any]:
    parts = shared_parts(thing) | ({PAGES: thing.pages} if isinstance(thing, Placement) else {})
    return {path: parts.get(path, _ABSENT) for path in paths if path in parts or path.startswith(PROPERTY)}


def following_templates(before: Project, after: Project) -> Project:
    """`after`, where what was changed on a linked thing is its own, and all else is as its template says."""
    if after.maps is before.maps and after.prefabs is before.prefabs:
        return after
    patterns = patterns_of(after)
    former = patterns if after.prefabs is before.prefabs else patterns_of(before)
    stale = {key for key in patterns | former if patterns.get(key) is not former.get(key)}
    if not (patterns or stale):
        return after
    maps = []
    for key, game_map in after.maps.items():
        old_map = before.maps.get(key)
        changes = {}
        for name in ("objects", "actors") if stale or game_map is not old_map else ():
            things, old_things = getattr(game_map, name), getattr(old_map, name, ())
            if (stale or things is not old_things) and any(thing.template for thing in things):
                olds = {thing.id: thing for thing in old_things}
                due = [t for t in things if t.template and (t.template in stale or olds.get(t.id) is not t)]
                new = {t.id: _followed(t, olds.get(t.id), game_map, patterns, former) for t in due}
                if any(new[thing.id] is not thing for thing in due):
                    changes[name] = tuple(new.get(thing.id, thing) for thing in things)
        if changes:
            maps.append(game_map.swap(**changes))
    return after.put(*maps)


def with_all_in_step(project: Project) -> Project:
    """After a merge, things that a teammate placed may still be as their template was."""
    return following_templates(project.swap(prefabs=FrozenMap()), project)


def _followed(
    thing: L, old: L | None, game_map: Map, patterns: Mapping[str, Any], former: Mapping[str, Any]
) -> L:
    template = thing.template or ""
    if type(patterns.get(template)) is not type(thing):
        return thing.swap(template=None, overridden=())  # type: ignore[return-value]
    pattern = placed_like(patterns[template], thing, game_map)
    paths = {*thing.overridden, *([PROPERTY + IID] if IID in thing.properties else [])}
    if old and old is not thing and old.template == template:
        edited, differing = differences(old, thing), differences(thing, pattern)
        if PAGES in paths | edited and any(path.startswith(PAGES) for path in edited):
            paths = {path for path in paths if not path.startswith(PAGES)}
            edited |= {path for path in differing if path.startswith(PAGES)}
        paths = (paths - edited) | (edited & differing)
    own = _own_parts(thing, paths)
    was = former.get(template)
    if isinstance(thing, Placement) and isinstance(was, Placement):
        own = _renumbered(own, thing, was, patterns[template])
    return on_the_same_foot(thing, in_step(thing, pattern, own), game_map)


def on_the_same_foot(old: L, new: L, game_map: Map) -> L:
    """As in Tiled, a tile object that its template turns or resizes keeps its bottom left corner."""
    if not (isinstance(old, MapObject) and isinstance(new, MapObject) and old.tile and new.tile):
        return new
    if (old.height, old.rotation) == (new.height, new.rotation):
        return new
    ((x, y),) = to_map(old, game_map.cell_size, [(0, old.height)])
    ((dx, dy),) = turned([(0, new.height)], new.rotation)
    return new.swap(**anchored(x - dx, y - dy, game_map.cell_size))


def _renumbered(own: dict[str, Any], thing: Placement, was: Placement, now: Placement) -> dict[str, Any]:
    """Its own parts go with their page when the template's move. If that page is gone, it keeps them all."""
    result = {path: value for path, value in own.items() if not path.startswith(f"{PAGES}.")}
    for path in own.keys() - result.keys():
        _, number, name = path.split(".")
        page = was.page(int(number))
        places = [n for n, each in enumerate(now.pages) if each == page]
        if int(number) in places or (not places and page and len(was.pages) == len(now.pages)):
            result[path] = own[path]
        elif places:
            result[f"{PAGES}.{places[0]}.{name}"] = own[path]
        else:
            kept = {each: value for each, value in result.items() if not each.startswith(PAGES)}
            return kept | {PAGES: thing.pages}
    return result
