"""Creates and deletes the records that a project's tables hold."""

import re
from collections.abc import Iterable

from editor.document.edits.map_edits import Thing, things_on, unused_name
from editor.document.edits.rule_list_edits import without_entries_for
from editor.document.edits.subjects import InTable, OnMap
from editor.document.edits.tileset_edits import replace_tileset
from engine.model.fields import Kind, Ref
from engine.model.ids import Named, new_id
from engine.model.items import Role
from engine.model.project import TABLES, Project
from engine.model.references import Use, retarget, targets
from engine.model.scripts import Trigger

_OF_SCRIPTS = Kind.SWITCH, Kind.VARIABLE, Kind.EVENT, Kind.QUEST
_OF_FIGHTERS = Kind.CHARACTER, Kind.ITEM, Kind.ABILITY, Kind.ELEMENT, Kind.STATUS
_OF_GROWTH = Kind.CLASS, Kind.STATISTIC, Kind.EQUIPMENT_TYPE, Kind.ABILITY_TYPE
_OF_FOES = Kind.ENEMY, Kind.TROOP, Kind.ENCOUNTERS
# What a designer can make from nothing but a name.
CREATABLE = (
    *_OF_SCRIPTS,
    *_OF_FIGHTERS,
    *_OF_GROWTH,
    *_OF_FOES,
    Kind.VEHICLE,
    Kind.ANIMATION,
    Kind.HUD,
    Kind.LANGUAGE,
    Kind.STARTING_STATE,
    Kind.CUSTOM_CLASS,
    Kind.CUSTOM_ENUM,
)
_NUMBER = re.compile("[0-9]+")
KINDS: dict[type, Kind] = {held: kind for kind, (_, held) in TABLES.items()}


def new_record(kind: Kind, name: str) -> Named:
    """A shared event runs only when it is called."""
    record = TABLES[kind][1](id=new_id(name), name=name)
    return record.evolve(trigger=Trigger.CALLED) if kind is Kind.EVENT else record


def new_record_for(ref: Ref, name: str, in_condition: bool = False) -> Named:
    """One that suits the field that asks for it. An item that a condition asks about is a key item."""
    record = new_record(ref.kind, name)
    if ref.roles:
        return record.evolve(role=ref.roles[0])
    return record.evolve(role=Role.KEY_ITEM) if in_condition and ref.kind is Kind.ITEM else record


def fired_by_tiles(project: Project, event_id: str) -> Project:
    """For a shared event that a tile is given: one that only ran when called now fires when stepped on."""
    event = project.events[event_id]
    return project.put(event.evolve(trigger=Trigger.ENTER)) if event.trigger is Trigger.CALLED else project


def kind_of(record: Named | type[Named]) -> Kind:
    return KINDS[record if isinstance(record, type) else type(record)]


def duplicate_of(project: Project, record: Named) -> Named:
    """It shares the original's files."""
    name = unused_name(record.name, project.all_of(kind_of(record)).values())
    return record.evolve(id=new_id(name), name=name)


def ids_within(project: Project, subject: InTable | OnMap) -> set[str]:
    """Its own id and, for a map, those of the things on it."""
    if subject == InTable(Kind.MAP, subject.id):
        return {subject.id, *(thing.id for thing in things_on(project.maps[subject.id]))}
    return {subject.id}


def lies_within(use: Use, subjects: Iterable[InTable | OnMap]) -> bool:
    """Whether one of these holds the reference."""
    for subject in subjects:
        held = TABLES[subject.kind][1] if isinstance(subject, InTable) and subject.kind in TABLES else Thing
        if any(isinstance(record, held) and getattr(record, "id", "") == subject.id for record in use.trail):
            return True
    return False


def delete_record(project: Project, kind: Kind, record_id: str) -> Project:
    """Lists forget the record. Other references to it stay, and show as problems.

    Art that only this record used goes with it.
    """
    art = targets(project.all_of(kind)[record_id], Kind.ASSET)
    if kind is Kind.TILESET:
        project = replace_tileset(project, record_id, None)
    if kind in (Kind.MAP, Kind.RULE_LIST):
        project = without_entries_for(project, record_id)
    start = project.settings.start
    if kind is Kind.MAP and start and start.map == record_id:
        project = project.with_settings(start=None)
    table = TABLES[kind][0]
    project = project.evolve(**{table: getattr(project, table).without(record_id)})
    project = retarget(project, kind, {record_id: None})
    for path in art - targets(project, Kind.ASSET):
        project = project.evolve(assets=project.assets.without(path))
    return project


def by_name(record: Named) -> tuple[str, str]:
    """A key for sorting, in which “Route 7” comes before “Route 10”."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), record.name.casefold()), record.id
