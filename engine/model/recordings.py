"""Recorded playtests. They keep what the player meant to do, and only such keys as scripts asked about."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.model.enemies import BattleAction, Outcome
from engine.model.fields import Count, EventRef, Hint, Kind, MapRef, Position, Ref, Seconds, TroopRef
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import Compass
from engine.model.ids import Name, Named
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.openings import Opening
from engine.model.reframings import KnownReframings
from engine.model.scripts import AnyCondition, Script, Trigger
from engine.model.tagged import ByTag, Tagged, register

Key = Annotated[str, Hint.KEY]
CANCEL = "@cancel"
_LONGEST_HOLD = 60_000  # ticks


class RecordedStep(Tagged):
    """One step of a recording. `engine.session.replay` plays them."""

    starts_blank = False
    marked: ClassVar[bool] = False  # no player could do it, so only a playtest can

    # What became true by it. It tells where a later run first went another way, and fails nothing.
    after: tuple[AnyCondition, ...] = ()


@register
class Walk(RecordedStep):
    """By any way. A cell that has since been built over is passed by."""

    kind, title = "walk", "Walk"

    map: MapRef
    cell: Position
    aboard: bool = False


@register
class SetOff(RecordedStep):
    """Sets off an entity or a cell event, wherever it now is, or a tile's shared event at a cell."""

    kind, title = "use", "Use"

    map: MapRef
    cell: Position
    trigger: Trigger = Trigger.ACTION
    standing: Position | None = None  # where the party was then; it is preferred to other sides
    aboard: bool = False
    entity: Annotated[str, Ref(Kind.ENTITY, anywhere=True)] | None = None
    shared_event: EventRef | None = None
    cell_event: str | None = None
    was_called: Name = ""  # for when it is gone

    @property
    def source(self) -> str:
        """The id of whatever holds the script."""
        return self.entity or self.shared_event or self.cell_event or ""


@register
class OpenMenu(RecordedStep):
    """Opens the party menu."""

    kind, title = "open_menu", "Open the menu"


@register
class Pick(RecordedStep):
    """An entry of a menu or a choice, by its key. A choice that was reworded is found by its number."""

    kind, title = "pick", "Pick"

    menu: str
    key: Key
    label: str = ""  # as it read then
    number: int = 0
    among: int = 0
    quantity: int = Field(default=1, ge=1, le=MAX_OF_AN_ITEM)  # in a shop


@register
class TypeIn(RecordedStep):
    """Types a name or a number."""

    kind, title = "type_in", "Enter"

    text: str


class GivenOrder(Record):
    action: BattleAction
    what: Key | None = None
    target: int | None = None
    hesitation: int = Field(default=0, ge=0)  # the ticks for which gauges ran on before it was given


@register
class Combat(RecordedStep):
    """Its orders are given for as long as they make sense, and then the computer takes over."""

    kind, title = "battle", "Battle"

    troop: TroopRef
    random: bool = False  # then it is called up, since a replay has no random battles of its own
    orders: tuple[GivenOrder, ...] = ()
    answers: tuple[Pick, ...] = ()  # to what its scripts ask
    typed: tuple[str, ...] = ()
    hesitation: int = Field(default=0, ge=0)  # the same after the last order, if it ended meanwhile
    outcome: Outcome | None = None


@register
class Linger(RecordedStep):
    """Waits for what a script does in the background."""

    kind, title = "linger", "Wait"

    seconds: Seconds = 1
    for_the_timer: bool = False  # to run out, however long that takes


@register
class PressKeys(RecordedStep):
    """Presses keys that a script asks about, until it has noticed."""

    kind, title = "press", "Press"

    keys: tuple[
        Literal["action", "cancel", "run", "up", "down", "left", "right", "pageup", "pagedown"], ...
    ] = ("action",)


@register
class HoldKeys(RecordedStep):
    """Just these keys for just so many ticks, whatever happens. It is for runs against a clock or a guard."""

    kind, title = "hold", "Hold keys"

    ticks: int = Field(default=1, ge=1, le=_LONGEST_HOLD)
    direction: Compass | None = None
    action: bool = False
    cancel: bool = False
    run: bool = False
    taps: tuple[Literal["pageup", "pagedown"], ...] = ()
    text: str = ""
    entry: Count | None = None  # of the open menu, which is pointed at
    meets: TroopRef | None = None  # a random battle is called up, since a replay has none of its own
    unhurried: bool = False  # gauges stand still meanwhile


@register
class Teleport(RecordedStep):
    """As the debugger does."""

    kind, title = "teleport", "Teleport"
    marked = True

    map: MapRef
    cell: Position


@register
class Adjust(RecordedStep):
    """Commands that the debugger ran."""

    kind, title = "adjust", "Adjust"
    marked = True

    script: Script
    owner: str = ""  # of own switches


@register
class Assume(RecordedStep):
    """From here on, whoever roams stands still and lets the party pass, and battles may be won at once."""

    kind, title = "assume", "Assume that battles are won and that wanderers step aside"
    marked = True

    wins_battles: bool = True
    movers: tuple[Annotated[str, Ref(Kind.ENTITY, anywhere=True)], ...] = ()  # these move all the same


@register
class Earn(RecordedStep):
    """Gold can be earned."""

    kind, title = "earn", "Earn"
    marked = True

    gold: Count


@register
class Train(RecordedStep):
    """Stands for the last battle fought again and again, where that leaves the party no worse."""

    kind, title = "train", "Train"
    marked = True

    troop: TroopRef
    experience: Count  # for each member who fights and stands


@register
class Luck(RecordedStep):
    """Settles the next rolls of one random stream."""

    kind, title = "luck", "Chance falls out as needed"
    marked = True

    stream: str
    results: tuple[Count, ...]


class EndingPlace(Record):
    """Where an Ending command is written: which one it is, of how many in that event or entity."""

    event: str
    number: Count = 0
    among: Count = 1


class Recording(Named):
    """A run that is kept as a test."""

    expects: tuple[AnyCondition, ...] = Field(default=(), description="Each must hold after the last step.")
    # An ending's heading. "" accepts any ending, and None asks for none.
    ending: Annotated[Name | None, Hint.ENDING] = Field(
        default=None, description="The ending that it must reach."
    )
    # Of the ending that the run reached. It tells that ending once no ending has the heading any more.
    ending_place: Annotated[EndingPlace | None, Hint.HIDDEN] = None
    known_reframings: KnownReframings = FrozenMap()
    opening: Annotated[Opening, Hint.HIDDEN] = Opening()
    steps: Annotated[tuple[Annotated[RecordedStep, ByTag()], ...], Hint.HIDDEN] = ()
