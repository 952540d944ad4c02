"""Field types that mean something: forms, the schema and the reference walker all read them."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_NUMBER, MAX_POSITION, MAX_TRAVEL_POWER, SOLID
from engine.model.values import AsPropertyValue
from engine.model.values import PropertyValue as PropertyValue


class Kind(StrEnum):
    """What a reference points at."""

    MAP = "map"
    MARKER = "marker"
    ENTITY = "entity"
    TILESET = "tileset"
    EVENT = "event"
    SWITCH = "switch"
    CHARACTER = "character"
    SPRITE = "sprite"
    PREFAB = "prefab"
    VARIABLE = "variable"
    ITEM = "item"
    ABILITY = "ability"
    ELEMENT = "element"
    STATUS = "status"
    STATISTIC = "statistic"
    CLASS = "class"
    EQUIPMENT_TYPE = "equipment_type"
    ABILITY_TYPE = "ability_type"
    ENEMY = "enemy"
    TROOP = "troop"
    ENCOUNTERS = "encounters"
    VEHICLE = "vehicle"
    QUEST = "quest"
    HUD = "hud_element"
    PICTURE = "picture"
    SOUND = "sound"
    FONT = "font"
    ANIMATION = "animation"
    LANGUAGE = "language"
    STARTING_STATE = "starting_state"
    PLAYTEST = "playtest"
    DISMISSAL = "dismissal"
    RULE_LIST = "rule_list"
    CUSTOM_CLASS = "custom_class"
    CUSTOM_ENUM = "custom_enum"
    RULE_SET = "rule_set"
    THING = "thing"  # anything on a map, as a custom property names it. Only its map can find it
    ASSET = "asset"

    @property
    def noun(self) -> str:
        """What messages call it."""
        return _NOUNS.get(self, self.value)


_NOUNS = {
    Kind.EVENT: "shared event",
    Kind.HUD: "HUD element",
    Kind.STATUS: "status effect",
    Kind.EQUIPMENT_TYPE: "equipment type",
    Kind.ABILITY_TYPE: "ability type",
    Kind.ENCOUNTERS: "encounter table",
    Kind.STARTING_STATE: "starting state",
    Kind.CUSTOM_CLASS: "custom class",
    Kind.CUSTOM_ENUM: "enum",
    Kind.RULE_LIST: "list of rule maps",
    Kind.RULE_SET: "rule set",
}

THE_PARTY = "@party"  # may stand where an entity is asked for; no id begins with "@"


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of something. "" means that nothing is chosen yet."""

    kind: Kind
    writes: bool = False  # it sets the value, or gives the thing or takes it away
    none_means: str = "None"
    or_party: bool = False  # THE_PARTY is offered too
    anywhere: bool = False  # entities of other maps are offered too
    roles: tuple[str, ...] = ()  # pickers offer only records whose `role` is among these
    alters: bool = False  # it changes the thing in another way, such as a member's HP or an entity's place
    numbered: bool = False  # its place in a list means something, so it stays there when it is deleted


@dataclass(frozen=True)
class OnlyIf:
    """A field that matters only while another has one of these values. Forms hide it otherwise."""

    field: str
    values: tuple[object, ...]
    negated: bool = False

    def met_by(self, record: BaseModel) -> bool:
        return (getattr(record, self.field) in self.values) != self.negated


def only_if(field: str, *values: object) -> OnlyIf:
    return OnlyIf(field, values)


def unless(field: str, *values: object) -> OnlyIf:
    return OnlyIf(field, values, negated=True)


@dataclass(frozen=True)
class Among:
    """Narrows an enumeration to some of its members."""

    values: tuple[StrEnum, ...]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, handler(source))

    def _check(self, value: StrEnum) -> StrEnum:
        if value not in self.values:
            raise ValueError(f"it should be one of {', '.join(self.values)}, not {value}")
        return value


@dataclass(frozen=True)
class Unit:
    """Shown after a number."""

    text: str


@dataclass(frozen=True)
class Presets:
    """Values of a text field that have names, in small letters. It takes others too."""

    values: FrozenMap[str, str]

    def name_of(self, value: str) -> str | None:
        return next((name for name, each in self.values.items() if each == value), None)


@dataclass(frozen=True)
class NoneMeans:
    """What forms call an optional field's None."""

    text: str


@dataclass(frozen=True)
class StartsAs:
    """Gives an optional field a tick box in forms. This is its value once the box is ticked."""

    value: object


@dataclass(frozen=True)
class BothWithin:
    """Bounds for both numbers of a pair, under the names that pydantic gives a number's."""

    ge: int
    le: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, handler(source))

    def _check(self, pair: OrderedPair) -> OrderedPair:
        if not (self.ge <= pair.x <= self.le and self.ge <= pair.y <= self.le):
            raise ValueError(f"both numbers must be {self.ge} to {self.le}, not {pair.x} and {pair.y}")
        return pair


class Hint(Enum):
    HIDDEN = auto()  # forms leave the field out
    IN_PLAY = auto()  # only a running game has it, so a project's files do not
    DIALOGUE = auto()  # text that players read; may hold {kind:id} references
    WORDS = auto()  # a short line that players read
    LINES = auto()  # plain text of several lines that players read; it has no codes
    FORMULA = auto()  # may hold {kind:id} references
    KEY = auto()  # an entry of a menu; may be a {kind:id} reference
    MOVE_RULES = auto()  # a name given to `register_move_rules`
    BEHAVIOURS = auto()  # names given to `register_behaviour`; `behaviours_on_offer` lists them
    FOLDED = auto()  # a record whose fields a form shows only when it is asked to
    RARE = auto()  # a form shows the field only when it is asked to, or once it has been changed
    UNTIMED = auto()  # a dialogue's text that shows all at once, so pauses do nothing in it
    UNSTYLED = auto()  # a dialogue's text that takes only names and values
    LABEL = auto()  # the name of a label of the same script
    BY_LEVEL = auto()  # a number for each level, from 1
    SOURCE = auto()  # lines of another program, which a form only shows
    STATEMENT = auto()  # what a placeholder does
    ENEMY_NUMBER = auto()  # a place in a troop, from 1
    TILE = auto()
    PAGES = auto()
    COLOUR = auto()
    TINT = auto()  # a colour that the map is multiplied by
    PASSABILITY = auto()
    TRAVEL_POWER = auto()
    FACING = auto()
    ROUTE = auto()
    SCRIPT = auto()
    PROPERTIES = auto()
    CATEGORY = auto()  # the name of a custom class, which need not be defined
    FIELD_DEFAULT = auto()  # a value of the type that its record states
    UNIQUE_NAME = auto()  # others know its record by it
    TYPE_PARTS = auto()  # a class's fields, or an enum's choices
    TICKS = auto()  # a list of literals, each with a tick box
    TEMPLATE = auto()  # the prefab that its thing follows
    ANIMATION = auto()
    SHAPES = auto()  # a tile's collision shapes
    STAGE = auto()  # of the quest that the record's field `quest` names
    ENDING = auto()  # the heading of one of the game's endings


def _colour(text: str) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{2})?[0-9a-fA-F]{6}", text):
        raise ValueError(f"“{text[:20]}” is not a colour such as #ff8800")
    return text.lower()


MapRef = Annotated[str, Ref(Kind.MAP)]
MarkerRef = Annotated[str, Ref(Kind.MARKER)]
TilesetRef = Annotated[str, Ref(Kind.TILESET)]
EventRef = Annotated[str, Ref(Kind.EVENT)]
SwitchRef = Annotated[str, Ref(Kind.SWITCH)]
CharacterRef = Annotated[str, Ref(Kind.CHARACTER)]
SpriteRef = Annotated[str, Ref(Kind.SPRITE)]
VariableRef = Annotated[str, Ref(Kind.VARIABLE)]
ItemRef = Annotated[str, Ref(Kind.ITEM)]
ElementRef = Annotated[str, Ref(Kind.ELEMENT)]
StatusRef = Annotated[str, Ref(Kind.STATUS)]
EnemyRef = Annotated[str, Ref(Kind.ENEMY)]
TroopRef = Annotated[str, Ref(Kind.TROOP)]
EncountersRef = Annotated[str, Ref(Kind.ENCOUNTERS)]
VehicleRef = Annotated[str, Ref(Kind.VEHICLE)]
PictureRef = Annotated[str, Ref(Kind.PICTURE)]
PortraitRef = Annotated[str, Ref(Kind.PICTURE, roles=("portrait",))]
IconRef = Annotated[str, Ref(Kind.PICTURE, roles=("icon",))]
BackgroundRef = Annotated[str, Ref(Kind.PICTURE, roles=("background",))]
MusicRef = Annotated[str, Ref(Kind.SOUND, roles=("music",))]
AmbienceRef = Annotated[str, Ref(Kind.SOUND, roles=("ambience",))]
SoundRef = Annotated[str, Ref(Kind.SOUND, roles=("effect", "fanfare"))]
AssetRef = Annotated[str, Ref(Kind.ASSET)]
GivenItem = Annotated[str, Ref(Kind.ITEM, writes=True)]
GivenAbility = Annotated[str, Ref(Kind.ABILITY, writes=True)]
GivenStatus = Annotated[str, Ref(Kind.STATUS, writes=True)]
GivenMember = Annotated[str, Ref(Kind.CHARACTER, writes=True)]
GivenVehicle = Annotated[str, Ref(Kind.VEHICLE, writes=True)]
AlteredMember = Annotated[str, Ref(Kind.CHARACTER, alters=True)]

Dialogue = Annotated[str, Hint.DIALOGUE]
Words = Annotated[str, Field(max_length=300), Hint.WORDS]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Chance = Annotated[int, Field(ge=0, le=100), Unit("%")]
Seconds = Annotated[float, Field(ge=0, le=600), Unit("s")]
Colour = Annotated[str, AfterValidator(_colour), Hint.COLOUR]
Passability = Annotated[int, Field(ge=0, le=SOLID), Hint.PASSABILITY]
TravelPower = Annotated[int, Field(ge=0, le=MAX_TRAVEL_POWER), Hint.TRAVEL_POWER]
Position = Annotated[OrderedPair, BothWithin(-MAX_POSITION, MAX_POSITION)]
Route = Annotated[tuple[Position, ...], Hint.ROUTE]
CheckedValue = Annotated[PropertyValue, AsPropertyValue()]
Properties = Annotated[FrozenMap[str, CheckedValue], Hint.PROPERTIES]
Category = Annotated[str, Field(max_length=200), Hint.CATEGORY]
TemplateRef = Annotated[Annotated[str, Ref(Kind.PREFAB)] | None, Hint.TEMPLATE]
# What a thing does not take from its template, such as "width", "properties.gold" or "pages.0.sprite".
Overridden = Annotated[tuple[str, ...], Hint.HIDDEN]


def class_field() -> Any:
    return Field(default="", title="Class", description="What kind of thing it is. A class gives it fields.")


def template_field() -> Any:
    return Field(default=None, description="It follows its template, except where it has been changed.")


def properties_field() -> Any:
    return Field(default=FrozenMap(), description="Your own notes and values. The game ignores them.")
