"""A whole game as one immutable value, art included."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from engine.model import fields
from engine.model.actors import Marker, PartySetup, Placement, Sprite, Start, Vehicle
from engine.model.animations import Animation
from engine.model.battle_look import BattleLook
from engine.model.board_game import BOARD_GAME, BoardGame
from engine.model.characters import Character, CharacterClass
from engine.model.conflicts import Conflict
from engine.model.dialogue_style import DialogueSettings
from engine.model.dismissals import Dismissal
from engine.model.enemies import EncounterTable, Enemy
from engine.model.equipment import EquipmentSlots, EquipmentType
from engine.model.fields import Hint, Kind, Ref
from engine.model.following import followed, up_to_date
from engine.model.formulas.fields import Formula
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.hud import HudElement
from engine.model.ids import Id, Name, Named
from engine.model.items import Ability, Element, Item, StatusEffect
from engine.model.languages import Language
from engine.model.limits import MAX_NUMBER, MAX_TEXT, SOLID
from engine.model.maps import Map
from engine.model.media import Font, Picture, Sound, SystemSounds, WindowSkin
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.quests import Quest
from engine.model.recordings import Recording
from engine.model.reframings import KnownReframings, Reframings
from engine.model.scripts import AUTOMATIC, CellEvent, SpecialEvent, Trigger
from engine.model.statistics import Statistic
from engine.model.terms import Terms
from engine.model.tiles import Tileset
from engine.model.troops import BattleOrder, Troop

_MOST_SCREEN_CELLS = 120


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


class PassabilityLevel(Record):
    value: int = Field(
        ge=0, le=SOLID, title="Number", description="The travel power it takes. 255 stops all."
    )
    name: Name = Field(description="What the editor calls this level.")
    colour: fields.Colour = Field(description="Its colour in Passability mode.")
    sprite: fields.SpriteRef | None = Field(
        default=None, description="How the party looks on such a cell, such as a boat."
    )


DEFAULT_LEVELS = (
    PassabilityLevel(value=0, name="Walk", colour="#f2f2e6"),
    PassabilityLevel(value=1, name="Boat", colour="#56b4e9"),
    PassabilityLevel(value=2, name="Ship", colour="#3355dd"),
    PassabilityLevel(value=3, name="Airship", colour="#f0c020"),
    PassabilityLevel(value=SOLID, name="Solid", colour="#d5301e"),
)


class Settings(Record):
    """What `project.json` holds."""

    id: Annotated[Id | None, Hint.HIDDEN] = None  # names the folder of its saved games
    name: fields.Words = Field(title="Title", description="The game's title.")
    screen_cells: Annotated[
        OrderedPair, fields.BothWithin(5, _MOST_SCREEN_CELLS), fields.only_if("screen_pixels", None)
    ] = Field(
        default=OrderedPair(20, 15),
        title="Screen, in cells",
        description="How many cells the player sees at once.",
    )
    screen_pixels: Annotated[
        Annotated[OrderedPair, fields.BothWithin(80, 3840)] | None,
        fields.NoneMeans("By its cells"),
        fields.StartsAs(OrderedPair(1280, 720)),
    ] = Field(
        default=None,
        title="Screen, in pixels",
        description="For a size that is no whole number of cells. It shows 120 cells each way at most.",
    )
    font: Annotated[str, Ref(Kind.FONT, none_means="The built-in pixel font")] | None = Field(
        default=None, description="For all text in the game."
    )
    language_name: Name = Field(
        default="English", title="Written in", description="What the language menu calls the original text."
    )
    title_picture: fields.BackgroundRef | None = Field(default=None, description="Shows behind the title.")
    shows_title: Annotated[bool, fields.unless("title_picture", None)] = Field(
        default=True, title="Write the title", description="Turn it off if the picture has the title in it."
    )
    game_over_picture: fields.BackgroundRef | None = Field(
        default=None, description="Shows in place of the words “Game over”."
    )
    icon: Annotated[str, Ref(Kind.PICTURE, none_means="The leader's sprite")] | None = Field(
        default=None, description="Of the game's window, its program and its page."
    )
    title_music: fields.MusicRef | None = Field(default=None, description="Plays on the title screen.")
    battle_music: fields.MusicRef | None = Field(
        default=None, description="Plays unless a troop has its own."
    )
    save_anywhere: bool = Field(
        default=True, description="The party menu offers Save. Otherwise only the Save command does."
    )
    autosave: Annotated[bool, fields.only_if("save_anywhere", True)] = Field(
        default=True,
        description="The game saves itself, apart from the player's slots: on another map, after a battle, "
        "when a quest moves on, and every five minutes.",
    )
    absent_members_change: bool = Field(
        default=False,
        description="A command that names someone also heals, teaches or levels them while they are away.",
    )
    walkers_keep_clear: bool = Field(
        default=False,
        description="Entities that roam also keep off followers, and off entities that are not solid.",
    )
    attack_formula: Formula = Field(
        default="a.attack * 2 - b.defence", description="The damage of a plain attack by a on b."
    )
    battle_order: BattleOrder = Field(
        default="at_once",
        description="At once: each acts on being given an order. All orders first: then the round is fought. "
        "Gauges: each acts when their gauge has filled, so the quick act more often.",
    )
    slots: EquipmentSlots = Field(
        default=(), description="With none: a weapon, a shield, a helmet, armour and an accessory."
    )
    move_rules: Annotated[str, Hint.MOVE_RULES] = Field(
        default="walking", description="How everyone moves on the maps. Plug-ins can add other ways."
    )
    board: Annotated[BoardGame, fields.only_if("move_rules", BOARD_GAME)] = Field(
        default=BoardGame(), title="Board game", description="The dice and the pieces."
    )
    skin: WindowSkin = Field(default=WindowSkin(), title="Window skin", description="How windows look.")
    sounds: Annotated[SystemSounds, Hint.HIDDEN] = SystemSounds()
    dialogue: Annotated[DialogueSettings, Hint.HIDDEN] = DialogueSettings.model_construct()
    battle_look: Annotated[BattleLook, Hint.HIDDEN] = BattleLook.model_construct()
    title_menu: Annotated[TitleMenu, Hint.HIDDEN] = TitleMenu.model_construct()
    party_menu: Annotated[PartyMenu, Hint.HIDDEN] = PartyMenu.model_construct()
    terms: Annotated[Terms, Hint.HIDDEN] = Terms()
    start: Annotated[Start | None, Hint.HIDDEN] = None
    party: Annotated[PartySetup, Hint.HIDDEN] = PartySetup()
    levels: Annotated[tuple[PassabilityLevel, ...], Hint.HIDDEN] = DEFAULT_LEVELS
    known_reframings: KnownReframings = FrozenMap()

    def screen_size(self, cell_size: OrderedPair) -> OrderedPair:
        """In the pixels of a map with cells of that size."""
        (width, height), pixels = cell_size, self.screen_pixels
        if pixels is None:
            return OrderedPair(self.screen_cells.x * width, self.screen_cells.y * height)
        return OrderedPair(
            min(pixels.x, _MOST_SCREEN_CELLS * width), min(pixels.y, _MOST_SCREEN_CELLS * height)
        )

    def level(self, passability: int) -> PassabilityLevel | None:
        """None for a number that has no name."""
        return next((level for level in self.levels if level.value == passability), None)

    def level_name(self, passability: int) -> str:
        """Such as “Boat (1)”, or the bare number."""
        level = self.level(passability)
        return f"{level.name} ({passability})" if level else str(passability)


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
    def reframings(self) -> FrozenMap[str, Reframings]:
        """Of the maps that have any."""
        return FrozenMap({key: each.reframings for key, each in self.maps.items() if each.reframings})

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
    def known_events(self) -> dict[tuple[str, OrderedPair], bool]:
        """What `has_events` has worked out."""
        return {}

    def drop_caches(self) -> None:
        """For a version that is only kept, and no longer played."""
        kept = self.__dict__.copy()  # another thread may be reading the one in place
        for name in ("altered_versions", "known_ground", "known_events"):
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
}
# What only the designer uses. Nothing in these tables is part of the game.
FOR_TESTING = (Kind.STARTING_STATE, Kind.PLAYTEST, Kind.DISMISSAL)
