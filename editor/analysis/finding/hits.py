"""One line of a list of uses or of search results: what stands where, and the way there."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from editor.analysis.finding.places import Place, place_in, tile_name
from editor.document.edits.script_edits import Block, Path
from editor.document.edits.subjects import InTable, Tiles
from engine.commands.base import EventCommand, EventCondition
from engine.model.frozen import Record, as_tuple
from engine.model.mapping import FROM_OBJECT
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.recordings import RecordedStep, Recording
from engine.model.scripts import Command
from engine.model.shapes import title_of
from engine.model.tiles import MapTile
from engine.model.wording import and_more
from engine.rules.events.addresses import Holder
from engine.session.playtesting.step_words import step_words
from engine.state.threads import Address

Trail = tuple[Record, ...]


class HitRole(StrEnum):
    """Lists are grouped by these, in this order."""

    WRITES = "Changed by"
    READS = "Read by"
    PAINTED = "Painted on"
    TESTS = "In playtests and starting states"
    TEXT = "Texts"
    COMMAND = "Commands"


class Hit(NamedTuple):
    role: HitRole
    place: Place
    what: str
    page: int | None = None
    command: Address | None = None
    layer_id: str | None = None  # of painted cells, the first of which is the place's


def hits_at(project: Project, role: HitRole, trail: Trail, field: str, what: str = "") -> Iterator[Hit]:
    """Several, if a pasted page or command stands twice as the very same object."""
    place = place_in(tuple(record for record in trail if not isinstance(record, Command | MapTile)))
    what = what or _words_for(project, trail, field)
    holder = next((record for record in trail if isinstance(record, Holder)), None)
    tile = next((record for record in trail if isinstance(record, MapTile)), None)
    if tile and isinstance(place.subject, InTable):
        name = tile_name(tile)
        yield Hit(role, place._replace(subject=Tiles(place.subject.id, (tile.place,))), name)
        return
    spots = list(spots_in(trail))
    if not holder or not spots or FROM_OBJECT in getattr(holder, "properties", ()):
        yield Hit(role, place, what)
        return
    for number, address in spots:
        here = place._replace(words=f"{place.words} › page {number + 1}") if len(holder.pages) > 1 else place
        yield Hit(role, here, what, number, address)


def spots_in(trail: Trail) -> Iterator[tuple[int, Address | None]]:
    """The page that it leads to, and its last command. What a prefab holds has neither."""
    holder = next((record for record in trail if isinstance(record, Holder)), None)
    if holder is None or isinstance(trail[0], Prefab):
        return
    commands = [record for record in trail if isinstance(record, Command)]
    scripts = [page.script for page in holder.pages]
    for number, page in enumerate(holder.pages):
        if any(page is record for record in trail):
            if not commands:
                yield number, None
            for path, line in _lines_of(scripts[number], commands, ()):
                yield number, Address(holder.id, number, path, line)


def _lines_of(block: Block, nested: Sequence[Command], path: Path) -> Iterator[tuple[Path, int]]:
    for number, command in enumerate(block if nested else ()):
        if command is nested[0] and len(nested) == 1:
            yield path, number
        elif command is nested[0]:
            for key, inner in command.blocks().items():
                yield from _lines_of(inner, nested[1:], (*path, (number, key)))


def _words_for(project: Project, trail: Trail, field: str) -> str:
    if step := next((record for record in trail if isinstance(record, RecordedStep)), None):
        return step_words(project, step)
    if command := next((record for record in reversed(trail) if isinstance(record, EventCommand)), None):
        return command.summary(project)
    if condition := next((record for record in trail if isinstance(record, EventCondition)), None):
        field = "Expects" if isinstance(trail[0], Recording) else "Active when"
        return f"{field} {condition.summary(project)}"
    return field_words(trail, field)


def field_words(trail: Trail, field: str) -> str:
    """The field's title, after that of the list or group that its record is in."""
    own = title_of(type(trail[-1]), field)
    # A copy, as another thread may cache a property in the record meanwhile.
    outer = vars(trail[-2]).copy() if len(trail) > 1 and not hasattr(trail[-1], "id") else {}
    for name, value in outer.items():
        holds_it = any(each is trail[-1] for each in as_tuple(value))
        if holds_it and name != "pages" and name in type(trail[-2]).model_fields:
            return f"{title_of(type(trail[-2]), name)} › {own}"
    return own


def gathered(hits: Iterable[Hit]) -> list[Hit]:
    """In order, with one line for a command, a page, a record, or all the tiles of a tileset."""
    groups: dict[object, list[Hit]] = {}
    for hit in hits:
        subject = hit.place.subject
        holder = subject.tileset_id if isinstance(subject, Tiles) else subject
        key = hit.role, holder, hit.place.words, hit.page, hit.command, hit.layer_id
        groups.setdefault(key, []).append(hit)
    return sorted(map(_as_one, groups.values()), key=_order)


def _as_one(hits: list[Hit]) -> Hit:
    first, said = hits[0], list(dict.fromkeys(hit.what for hit in hits))
    what = and_more("; ".join(said[:3]), len(said) - 3)
    subjects = (hit.place.subject for hit in hits)
    places = tuple(dict.fromkeys(p for each in subjects if isinstance(each, Tiles) for p in each.places))
    if isinstance(first.place.subject, Tiles) and len(places) > 1:
        place = first.place._replace(subject=Tiles(first.place.subject.tileset_id, places))
        return first._replace(place=place, what=f"{len(places):,} tiles: {what}")
    return first._replace(what=what)


def _order(hit: Hit) -> tuple[int, str, list[tuple[int, str]]]:
    line = [*hit.command.path, (hit.command.number, "")] if hit.command else []
    return list(HitRole).index(hit.role), hit.place.words.casefold(), line
