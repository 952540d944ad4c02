"""A whole game as one immutable value, art included."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from engine.model import fields
from engine.model.ability_types import AbilityType
from engine.model.actors import Marker, Placement, Sprite, Vehicle
from engine.model.animations import Animation
from engine.model.automapping import RuleMapList, listed_maps
from engine.model.characters import Character, CharacterClass
from engine.model.conflicts import Conflict
from engine.model.custom_types import CustomClass, CustomEnum
from engine.model.dismissals import Dismissal
from engine.model.enemies import EncounterTable, Enemy
from engine.model.equipment import EquipmentType
from engine.model.fields import Kind
from engine.model.following import followed, up_to_date
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.hud import HudElement
from engine.model.ids import Named
from engine.model.items import Ability, Element, Item, StatusEffect
from engine.model.languages import Language
from engine.model.limits import MAX_NUMBER, MAX_TEXT
from engine.model.maps import Map
from engine.model.media import Font, Picture, Sound
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.quests import Quest
from engine.model.recordings import Recording
from engine.model.reframings import Reframings
from engine.model.rule_sets import RuleSet
from engine.model.scripts import AUTOMATIC, CellEvent, SpecialEvent, Trigger
from engine.model.settings import Settings
from engine.model.statistics import POINTS, Statistic
from engine.model.tiles import Tileset
from engine.model.troops import Troop


class Switch(Named):
    """An on/off fact that scripts set and test. It is off in a new game."""


class Variable(Named):
    """A whole number or a text that scripts set and test."""

    role: Literal["number", "text"] = Field(
        default="number", title="Holds", description="A text may be a password, or a name to show."
    )
    start: Annotated[int, fields.only_if("role", "number")] = Field(
        default=0, ge=-MAX_NUMBER, le=MAX_NUMBER, title="Starts at", description="Its value in a new game."
    )
    start_text: Annotated[str, fields.only_if("role", "text")] = Field(
        default="", max_length=MAX_TEXT, title="Starts as", description="Its text in a new game."
    )


class Project(Record):
    """Each table maps ids to records, in no meaningful order."""

    settings: Settings
    maps: FrozenMap[str, Map] = FrozenMap()
    tilesets: FrozenMap[str, Tileset] = FrozenMap()
    events: FrozenMap[str, SpecialEvent] = FrozenMap()
    switches: FrozenMap[str, Switch] = FrozenMap()
    characters: FrozenMap[str, Character] = FrozenMap()
    sprites: FrozenMap[str, Sprite] = FrozenMap()
    prefabs: FrozenMap[str, Prefab] = FrozenMap()
    variables: FrozenMap[str, Variable] = FrozenMap()
    items: FrozenMap[str, Item] = FrozenMap()
    abilities: FrozenMap[str, Ability] = FrozenMap()
    elements: FrozenMap[str, Element] = FrozenMap()
    statuses: FrozenMap[str, StatusEffect] = FrozenMap()
    statistics: FrozenMap[str, Statistic] = FrozenMap()
    classes: FrozenMap[str, CharacterClass] = FrozenMap()
    equipment_types: FrozenMap[str, EquipmentType] = FrozenMap()
    ability_types: FrozenMap[str, AbilityType] = FrozenMap()
    enemies: FrozenMap[str, Enemy] = FrozenMap()
    troops: FrozenMap[str, Troop] = FrozenMap()
    encounters: FrozenMap[str, EncounterTable] = FrozenMap()
    vehicles: FrozenMap[str, Vehicle] = FrozenMap()
    quests: FrozenMap[str, Quest] = FrozenMap()
    hud: FrozenMap[str, HudElement] = FrozenMap()
    pictures: FrozenMap[str, Picture] = FrozenMap()
    sounds: FrozenMap[str, Sound] = FrozenMap()
    fonts: FrozenMap[str, Font] = FrozenMap()
    animations: FrozenMap[str, Animation] = FrozenMap()
    languages: FrozenMap[str, Language] = FrozenMap()
    starting_states: FrozenMap[str, StartingState] = FrozenMap()
    playtests: FrozenMap[str, Recording] = FrozenMap()
    dismissals: FrozenMap[str, Dismissal] = FrozenMap()
    rule_lists: FrozenMap[str, RuleMapList] = FrozenMap()
    custom_classes: FrozenMap[str, CustomClass] = FrozenMap()
    custom_enums: FrozenMap[str, CustomEnum] = FrozenMap()
    rule_sets: FrozenMap[str, RuleSet] = FrozenMap()
    conflicts: FrozenMap[str, tuple[Conflict, ...]] = FrozenMap()  # by the path of their file
    # File contents by path, such as "assets/tiles.png". Being part of the value, art is undone like the rest.
    assets: FrozenMap[str, bytes] = Field(default=FrozenMap(), repr=False)

    @classmethod
    def empty(cls, settings: Settings | None = None) -> Self:
        """Spares a launch the building of a validator for every table."""
        return cls.model_construct(settings=settings or Settings(name=""))

    def put(self, *records: Named) -> Self:
        """Add records to their tables, in place of any with the same id.

        The cells that they name are those of the maps as they then are. Other records follow a resized map.
        """
        changes: dict[str, dict[str, Named]] = {}
        maps = {record.id: record for record in records if isinstance(record, Map)}
        for given in records:
            record = up_to_date(given, ChainMap(maps, self.maps))
            table = next(table for table, held in TABLES.values() if type(record) is held)
            if getattr(self, table).get(record.id) is not record:
                changes.setdefault(table, {})[record.id] = record
        if not changes:
            return self
        project = self.swap(**{table: getattr(self, table).merged(new) for table, new in changes.items()})
        if not any(_repopulated(self.maps.get(key), new) for key, new in maps.items()):
            project.__dict__["_on_maps"] = self._on_maps
        if any(key in self.maps and self.maps[key].reframings != new.reframings for key, new in maps.items()):
            return project.following_maps()
        return project

    def with_settings(self, **changes: object) -> Self:
        """A validated copy. Cells in the changes are those of the maps as they now are."""
        return self.swap(settings=up_to_date(self.settings.evolve(**changes), self.maps))

    def following_maps(self) -> Self:
        """With the start, starting states and recordings moved as their maps were since they were noted."""
        changes: dict[str, object] = {}
        if (settings := followed(self.settings, self.maps)) is not self.settings:
            changes["settings"] = settings
        for name in ("starting_states", "playtests"):
            table = getattr(self, name)
            due = {key: record for key, record in table.items() if self.reframings or record.known_reframings}
            now = {key: followed(record, self.maps) for key, record in due.items()}
            if moved := {key: record for key, record in now.items() if record is not due[key]}:
                changes[name] = table.merged(moved)
        return self.swap(**changes) if changes else self

    def all_of(self, kind: Kind) -> Mapping[str, Named]:
        """Everything that a reference of this kind may name. Assets are paths, and not among them."""
        if kind in TABLES:
            table: Mapping[str, Named] = getattr(self, TABLES[kind][0])
            return table
        return self._index().by_kind.get(kind, {})

    def has(self, kind: Kind, target: str) -> bool:
        return target in (self.assets if kind is Kind.ASSET else self.all_of(kind))

    def name_of(self, kind: Kind, target: str) -> str:
        """For a designer to read, also if it is missing or not chosen. Things on maps name theirs."""
        if not target:
            return f"(choose {'an' if kind.noun[0] in 'aeiou' else 'a'} {kind.noun})"
        if kind is Kind.ASSET:
            return target
        if not self.has(kind, target):
            return f"(missing {kind.noun})"
        name = self.all_of(kind)[target].label
        return name if kind in TABLES else f"{self._home_of(target).label} › {name}"

    def find_marker(self, marker_id: str) -> tuple[Map, Marker] | None:
        marker = self.all_of(Kind.MARKER).get(marker_id)
        return (self._home_of(marker_id), marker) if isinstance(marker, Marker) else None

    def find_placement(self, placement_id: str) -> tuple[Map, Placement] | None:
        placement = self.all_of(Kind.ENTITY).get(placement_id)
        return (self._home_of(placement_id), placement) if isinstance(placement, Placement) else None

    def find_cell_event(self, event_id: str) -> tuple[Map, CellEvent] | None:
        home = self.maps.get(self._index().homes.get(event_id, ""))
        return next(((home, event) for event in home.events if event.id == event_id), None) if home else None

    @cached_property
    def classes_by_name(self) -> dict[str, list[CustomClass]]:
        found: dict[str, list[CustomClass]] = {}
        for _, each in sorted(self.custom_classes.items()):
            found.setdefault(each.name, []).append(each)
        return found

    @cached_property
    def reframings(self) -> FrozenMap[str, Reframings]:
        """Of the maps that have any."""
        return FrozenMap({key: each.reframings for key, each in self.maps.items() if each.reframings})

    @property
    def rule_maps(self) -> frozenset[str]:
        """The ids of automapping's rule maps, which are no part of the game."""
        return self._rule_maps if self.rule_lists else frozenset()

    @cached_property
    def _rule_maps(self) -> frozenset[str]:
        return listed_maps(self.rule_lists)

    @cached_property
    def automatic(self) -> tuple[SpecialEvent, ...]:
        """The shared events that start by themselves."""
        return tuple(event for _, event in sorted(self.events.items()) if event.trigger in AUTOMATIC)

    @cached_property
    def events_on_tiles(self) -> set[str]:
        """The ids of the shared events that any tile names, but for those that only run when called."""
        named = {key for tileset in self.tilesets.values() for tile in tileset.tiles for key in tile.specials}
        return named - {key for key, event in self.events.items() if event.trigger is Trigger.CALLED}

    @cached_property
    def altered_versions(self) -> dict[int, tuple[object, "Project"]]:
        """What `altered` has worked out."""
        return {}

    @cached_property
    def known_ground(self) -> dict[tuple[str, OrderedPair], Any]:
        """What `ground_at` has worked out. Pathfinding asks about the same cells over and over."""
        return {}

    @cached_property
    def known_meanings(self) -> dict[object, Any]:
        """What its mapping and its rules have been found to mean."""
        return {}

    @cached_property
    def known_events(self) -> dict[tuple[str, OrderedPair], bool]:
        """What `has_events` has worked out."""
        return {}

    @cached_property
    def known_fighters(self) -> dict[object, Any]:
        """What `known_profiles` has worked out."""
        return {}

    @cached_property
    def statuses_change_slots(self) -> bool:
        """Whether a status effect has a say in what members can wear."""
        sorts = {trait.sort for status in self.statuses.values() for trait in status.traits}
        return not sorts.isdisjoint(("seals_slot", "two_weapons", "wears_type"))

    @cached_property
    def statuses_change_members(self) -> bool:
        """Whether a status effect may bear on a member's abilities, or maximum HP or MP, outside a battle."""
        traits = (trait for status in self.statuses.values() for trait in status.traits)
        return self.settings.battle_rules.statuses_count_everywhere and any(
            each.sort == "grants_ability" or (each.sort == "statistic" and each.figure in POINTS)
            for each in traits
        )

    def drop_caches(self) -> None:
        """For a version that is only kept, and no longer played."""
        kept = self.__dict__.copy()  # another thread may be reading the one in place
        for name in ("altered_versions", "known_ground", "known_meanings", "known_events", "known_fighters"):
            kept.pop(name, None)
        object.__setattr__(self, "__dict__", kept)

    def _home_of(self, part_id: str) -> Map:
        return self.maps[self._index().homes[part_id]]

    def _index(self) -> "_OnMaps":
        index = self._on_maps
        if not index.by_kind:
            maps = [game_map for _, game_map in sorted(self.maps.items())]
            index.homes = {part.id: m.id for m in maps for part in (*m.events, *m.markers, *m.actors)}
            index.by_kind = {
                Kind.MARKER: {marker.id: marker for game_map in maps for marker in game_map.markers},
                Kind.ENTITY: {actor.id: actor for game_map in maps for actor in game_map.actors},
            }
        return index

    @cached_property
    def _on_maps(self) -> "_OnMaps":
        return _OnMaps()


@dataclass
class _OnMaps:
    """Markers and entities by id. It is filled on first use, and shared by versions that have the same."""

    by_kind: dict[Kind, dict[str, Named]] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)


def _repopulated(old: Map | None, new: Map) -> bool:
    return old is None or any(getattr(old, n) is not getattr(new, n) for n in ("markers", "actors", "events"))


TABLES: dict[Kind, tuple[str, type[Named]]] = {
    Kind.MAP: ("maps", Map),
    Kind.TILESET: ("tilesets", Tileset),
    Kind.EVENT: ("events", SpecialEvent),
    Kind.SWITCH: ("switches", Switch),
    Kind.CHARACTER: ("characters", Character),
    Kind.SPRITE: ("sprites", Sprite),
    Kind.PREFAB: ("prefabs", Prefab),
    Kind.VARIABLE: ("variables", Variable),
    Kind.ITEM: ("items", Item),
    Kind.ABILITY: ("abilities", Ability),
    Kind.ELEMENT: ("elements", Element),
    Kind.STATUS: ("statuses", StatusEffect),
    Kind.STATISTIC: ("statistics", Statistic),
    Kind.CLASS: ("classes", CharacterClass),
    Kind.EQUIPMENT_TYPE: ("equipment_types", EquipmentType),
    Kind.ABILITY_TYPE: ("ability_types", AbilityType),
    Kind.ENEMY: ("enemies", Enemy),
    Kind.TROOP: ("troops", Troop),
    Kind.ENCOUNTERS: ("encounters", EncounterTable),
    Kind.VEHICLE: ("vehicles", Vehicle),
    Kind.QUEST: ("quests", Quest),
    Kind.HUD: ("hud", HudElement),
    Kind.PICTURE: ("pictures", Picture),
    Kind.SOUND: ("sounds", Sound),
    Kind.FONT: ("fonts", Font),
    Kind.ANIMATION: ("animations", Animation),
    Kind.LANGUAGE: ("languages", Language),
    Kind.STARTING_STATE: ("starting_states", StartingState),
    Kind.PLAYTEST: ("playtests", Recording),
    Kind.DISMISSAL: ("dismissals", Dismissal),
    Kind.RULE_LIST: ("rule_lists", RuleMapList),
    Kind.CUSTOM_CLASS: ("custom_classes", CustomClass),
    Kind.CUSTOM_ENUM: ("custom_enums", CustomEnum),
    Kind.RULE_SET: ("rule_sets", RuleSet),
}
# What only the designer uses. Nothing in these tables is part of the game.
FOR_TESTING = (Kind.STARTING_STATE, Kind.PLAYTEST, Kind.DISMISSAL, Kind.RULE_LIST)
