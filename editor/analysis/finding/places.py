"""Tells a designer where a reference stands."""

from typing import NamedTuple

from editor.document.edits.map_edits import Thing
from editor.document.edits.rule_set_edits import InRuleSet
from editor.document.edits.subjects import InSettings, InTable, OnMap, Subject, TheParty, TheSettings
from engine.model.actors import PartySetup, Start
from engine.model.battle_look import BattleLook
from engine.model.dialogue_style import DialogueSettings
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.mapping import FROM_OBJECT
from engine.model.maps import Map
from engine.model.media import SystemSounds, WindowSkin
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.objects import MapObject
from engine.model.played import played
from engine.model.prefabs import Prefab
from engine.model.project import TABLES, Project
from engine.model.rule_sets import Rule, RuleGroup, RuleSet
from engine.model.scripts import CellEvent, Command
from engine.model.settings import PassabilityLevel
from engine.model.terms import Terms
from engine.model.tiles import MapTile
from engine.rules.events.addresses import find_holder

_IN_SETTINGS = (
    ("dialogue", DialogueSettings, "Dialogue"),
    ("sounds", SystemSounds, "System sounds"),
    ("battle_look", BattleLook, "Look of battles"),
    ("title_menu", TitleMenu, "Title screen"),
    ("party_menu", PartyMenu, "Party menu"),
    ("terms", Terms, "Terms"),
    ("skin", WindowSkin, "The game's windows"),
)


class Place(NamedTuple):
    words: str
    map_id: str | None = None
    cell: OrderedPair | None = None
    subject: Subject | None = None


def place_in(trail: tuple[Record, ...]) -> Place:
    """The trail leads down to a record from the project, or from one of its tables."""
    words = " › ".join(filter(None, map(_word_for, trail)))
    if prefab := next((record for record in trail if isinstance(record, Prefab)), None):
        return Place(f"Prefab {words}", subject=InTable(Kind.PREFAB, prefab.id))
    game_map = next((record for record in trail if isinstance(record, Map)), None)
    thing = next((record for record in trail if isinstance(record, Thing)), None)
    if game_map and thing:
        # An event that the mapping has made stands for its object.
        key = str(thing.properties.get(FROM_OBJECT, thing.id)) if isinstance(thing, CellEvent) else thing.id
        return Place(words, game_map.id, thing.position, OnMap(game_map.id, key))
    in_rules = [record for record in trail if isinstance(record, RuleSet | RuleGroup | Rule)]
    if in_rules[1:] and isinstance(in_rules[0], RuleSet):
        return Place(words, subject=InRuleSet(in_rules[0].id, in_rules[-1].id))
    for record in trail:
        for kind, (_, held) in TABLES.items():
            if isinstance(record, held):
                return Place(words, game_map.id if game_map else None, subject=InTable(kind, record.id))
    for field, held_there, title in _IN_SETTINGS:
        if any(isinstance(record, held_there) for record in trail):
            return Place(title, subject=InSettings(field))
    of_the_party = any(isinstance(record, PartySetup | Start) for record in trail)
    return Place(words or "Game settings", subject=TheParty() if of_the_party else TheSettings())


def place_at(project: Project, source: str) -> Place | None:
    """Of an entity, a cell event or a shared event, by its id."""
    found = find_holder(played(project), source)
    return found and place_in(tuple(filter(None, found)))


def tile_name(tile: MapTile) -> str:
    return tile.description or f"tile {tile.place.x}, {tile.place.y}"


def _word_for(record: Record) -> str:
    match record:
        case MapObject():
            return record.label
        case Named() | PassabilityLevel():
            return record.name
        case Command():
            return record.title
        case MapTile():
            return tile_name(record)
        case PartySetup():
            return "The party"
        case Start():
            return "The party's start"
    return ""
