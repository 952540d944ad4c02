"""Where and how a playtest begins."""

from typing import Annotated

from pydantic import Field

from engine.model import fields, limits
from engine.model.actors import Start, Stock
from engine.model.alterations import Alteration
from engine.model.characters import ClassRef, GearRef, Level
from engine.model.frozen import FrozenMap, Record
from engine.model.ids import Name, Named
from engine.model.quests import QuestProgress
from engine.model.reframings import KnownReframings


class Recruit(Record):
    who: fields.GivenMember = Field(default="", description="The character.")
    level: Level = Field(default=1, description="They start in full health.")
    equipment: tuple[GearRef, ...] = Field(default=(), description="What they wear.")
    taught: tuple[fields.GivenAbility, ...] = Field(
        default=(), description="Abilities that events have taught them."
    )
    forgotten: tuple[fields.GivenAbility, ...] = Field(
        default=(), description="Abilities that events have taken away."
    )
    given_name: Name = Field(default="", description="What the player has called them, if anything.")
    experience: fields.Count = Field(default=0, description="What they have gained towards the next level.")
    given_class: Annotated[ClassRef | None, fields.Hint.RARE] = Field(
        default=None, title="Class", description="One that an event has given them."
    )
    gains: Annotated[FrozenMap[str, int], fields.Hint.HIDDEN] = FrozenMap()  # for good, by figure


class Tally(Record):
    variable: Annotated[str, fields.Ref(fields.Kind.VARIABLE, writes=True)] = Field(
        default="", description="Which variable."
    )
    value: int = Field(default=0, ge=-limits.MAX_NUMBER, le=limits.MAX_NUMBER, description="What it holds.")
    text: str = Field(default="", max_length=limits.MAX_TEXT, description="For a variable that holds a text.")


class Mooring(Record):
    """Where an entity that is a vehicle lies. With no map, the party is on it."""

    entity: Annotated[str, fields.Ref(fields.Kind.ENTITY, anywhere=True, alters=True)]
    map: fields.MapRef | None = None
    cell: fields.Position


class StartingState(Named):
    """A party and a point in the story, to playtest from. Players never see it."""

    members: tuple[Recruit, ...] = Field(default=(), description="With none, the party of a new game.")
    gold: fields.Count = Field(default=0, description="What the party has.")
    items: tuple[Stock, ...] = Field(default=(), description="What it carries.")
    travel_power: fields.TravelPower = Field(default=0, description="On foot.")
    vehicle: fields.GivenVehicle | None = Field(default=None, description="What it rides.")
    switches: tuple[Annotated[str, fields.Ref(fields.Kind.SWITCH, writes=True)], ...] = Field(
        default=(), title="Switches on", description="The others are off."
    )
    variables: tuple[Tally, ...] = Field(default=(), description="The others are as in a new game.")
    quests: tuple[QuestProgress, ...] = Field(default=(), description="The others have not started.")
    # Only a captured one has these:
    place: Annotated[Start | None, fields.Hint.HIDDEN] = None
    own_switches: Annotated[tuple[str, ...], fields.Hint.HIDDEN] = ()
    turned_off: Annotated[tuple[str, ...], fields.Hint.HIDDEN] = ()
    alterations: Annotated[tuple[Alteration, ...], fields.Hint.HIDDEN] = ()
    moorings: Annotated[tuple[Mooring, ...], fields.Hint.HIDDEN] = ()
    known_reframings: KnownReframings = FrozenMap()


class Opening(Record):
    state: Annotated[str, fields.Ref(fields.Kind.STARTING_STATE)] | None = None
    place: Start | None = None  # in place of the state's or the project's
    title: bool = False
    seed: int = Field(default=0, ge=0, lt=1 << 63)
