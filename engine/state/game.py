"""The running game as one immutable value. Whatever affects the next tick is in here."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from engine.model.alterations import Alteration
from engine.model.frozen import FrozenMap
from engine.model.geometry import Compass
from engine.model.reframings import Reframings
from engine.model.tagged import ByTag
from engine.state.battle import Battle
from engine.state.bindings import HeldButton, SpareButton
from engine.state.board_game import Turn
from engine.state.entities import MapEntity, ParkedVehicle, Party, party_id
from engine.state.hints import USUAL_HINTS, ControlHints
from engine.state.notices import Notice
from engine.state.options import DEFAULT_OPTIONS, Options
from engine.state.pointer import Destination, PointedCell, PointedEntry
from engine.state.policy import NO_MARKS, PlaytestMarks, Policy
from engine.state.scenery import UNCHANGED_SCENERY, SceneryChanges
from engine.state.screens import Menu, Prompt
from engine.state.slots import EMPTY_SLOT, Slot
from engine.state.sound import SILENCE, SoundState
from engine.state.stage import Stage
from engine.state.threads import Address, Hold, Thread
from engine.state.timer import Timer


@dataclass(frozen=True, slots=True)
class Input:
    """What one seat holds or presses during one tick."""

    seat: int = 0
    direction: Compass | None = None
    action: bool = False
    cancel: bool = False  # also opens the party menu
    run: bool = False
    text: str = ""  # typed while a name or number is asked for; "\b" rubs out
    marks: PlaytestMarks = NO_MARKS
    options: Options | None = None  # the player's, for as long as their seat has others
    entry: PointedEntry | None = None
    goal: PointedCell | None = None
    hints: ControlHints | None = None  # the player's, for as long as their seat has others
    held: tuple[HeldButton, ...] = ()  # the buttons that are down, for scripts to ask
    taps: tuple[SpareButton, ...] = ()  # those that have just gone down

    @property
    def has_presses(self) -> bool:
        """Whether it has anything that happens once, and is not held."""
        return bool(self.action or self.cancel or self.text or self.entry or self.goal or self.taps)

    def without_presses(self) -> "Input":
        """What stays held."""
        return replace(self, action=False, cancel=False, text="", entry=None, goal=None, taps=())

    def merged(self, later: "Input") -> "Input":
        """All that either holds or presses."""
        return Input(
            later.seat,
            later.direction or self.direction,
            later.action or self.action,
            later.cancel or self.cancel,
            later.run or self.run,
            self.text + later.text,
            self.marks if later.marks == NO_MARKS else later.marks,
            options=later.options or self.options,
            entry=later.entry or self.entry,
            goal=later.goal or self.goal,
            hints=later.hints or self.hints,
            held=tuple(dict.fromkeys(self.held + later.held)),
            taps=tuple(dict.fromkeys(self.taps + later.taps)),
        )


@dataclass(frozen=True, slots=True)
class Request:
    """What a menu asks of whoever runs the game, since a step touches no file."""

    action: Literal["save", "load", "quit", "restart", "autosave", "export", "import", "delete"]
    slot: int = 0
    replaces: int = EMPTY_SLOT  # the checksum of the saved game that the player has agreed to give up


@dataclass(frozen=True)
class Seat:
    """One player's scripts and screens. Of the threads the first runs; the parallel ones all do."""

    threads: tuple[Thread, ...] = ()
    parallel: tuple[Thread, ...] = ()
    prompt: Prompt | None = None
    menus: tuple[Menu, ...] = ()  # the last one has the keys
    battle: Battle | None = None
    answer: int | str | None = None  # of the screen that closed last, for the script that opened it
    stage: Stage = field(default_factory=Stage)
    entered: str | None = None  # the map whose entry scripts have been started
    held: Compass | None = None
    held_since: int | None = None  # None if no menu was open when it went down
    destination: Destination | None = None
    request: Request | None = None
    hold: Hold | None = None  # while scripts keep the player from moving
    defeated_for: int = 0  # ticks in which nobody has stood, and only parallel scripts have run
    battles_fought: FrozenMap[str, int] = field(default_factory=FrozenMap)  # by how they ended
    absent: bool = False  # its player has left, and its party waits unseen
    options: Options = DEFAULT_OPTIONS
    hints: ControlHints = USUAL_HINTS  # for texts that name a key
    notices: tuple[Notice, ...] = ()
    followed_quest: str | None = None
    sound: SoundState = SILENCE

    @property
    def all_threads(self) -> tuple[Thread, ...]:
        """Its own, and then the parallel ones."""
        return self.threads + self.parallel

    @property
    def first_menu(self) -> str | None:
        """The name of the one that any others were opened from."""
        return self.menus[0].name if self.menus else None

    @property
    def top_menu(self) -> str | None:
        """The name of the one that has the keys."""
        return self.menus[-1].name if self.menus else None

    @property
    def occupied(self) -> bool:
        """A screen has the keys."""
        return bool(self.prompt or self.menus or self.battle)

    @property
    def in_battle_script(self) -> bool:
        """Its battle waits for the first of its threads."""
        return bool(self.battle and self.threads and self.threads[0].in_battle)

    @property
    def awaits_the_player(self) -> bool:
        """As `occupied`, but a battle does not count while it waits for its own script."""
        return bool(self.prompt or self.menus or (self.battle and not self.in_battle_script))

    @property
    def busy(self) -> bool:
        """A script or a screen keeps the player from moving."""
        return bool(self.threads) or self.occupied

    @property
    def away(self) -> bool:
        """The player is not watching the map, which may as well stand still."""
        return bool(self.battle or (self.menus and not self.prompt))


@dataclass(frozen=True, slots=True)
class Fault:
    """Something that failed and was left undone while the game went on."""

    tick: int
    place: str
    message: str
    address: Address | None = None  # of the command, if it was one's

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def _entity_tag(entity: Any) -> str:
    is_party = "members" in entity if isinstance(entity, dict) else isinstance(entity, Party)
    return "party" if is_party else "entity"


_Parked = Annotated[FrozenMap[str, ParkedVehicle], Field(alias="berths")]
_TaggedEntity = Annotated[Party, Tag("party")] | Annotated[MapEntity, Tag("entity")]
AnyEntity = Annotated[_TaggedEntity, Discriminator(_entity_tag)]


@dataclass(frozen=True, kw_only=True)
class GameState:
    tick: int = 0
    began: int = 0  # the tick at which New game was chosen; play time counts from it
    seed: int = 0
    playtest: bool = False
    policy: Annotated[Policy, ByTag()] = field(default=Policy())
    loaded_dice: FrozenMap[str, tuple[int, ...]] = field(default_factory=FrozenMap)  # next results, by stream
    seats: tuple[Seat, ...] = ()
    entities: FrozenMap[str, AnyEntity] = field(default_factory=FrozenMap)
    running_maps: tuple[str, ...] = ()  # those whose placements are alive
    switches: FrozenMap[str, bool] = field(default_factory=FrozenMap)
    variables: FrozenMap[str, int] = field(default_factory=FrozenMap)
    texts: FrozenMap[str, str] = field(default_factory=FrozenMap)  # of the variables that hold one
    timer: Timer | None = None
    turned_off: tuple[str, ...] = ()  # what scripts have forbidden, such as "saving"
    alterations: FrozenMap[str, Alteration] = field(default_factory=FrozenMap)
    scenery: SceneryChanges = UNCHANGED_SCENERY
    parked: _Parked = field(default_factory=FrozenMap)  # by entity
    autoruns: FrozenMap[str, int] = field(default_factory=FrozenMap)  # the scripts that were stopped
    known_reframings: FrozenMap[str, Reframings] = field(default_factory=FrozenMap)  # its cells follow these
    turn: Turn | None = None  # of a mode of play that has turns
    language: str | None = None
    language_chosen: bool = False  # by the player, since the program started
    ending: str | None = None  # the name of the one that was reached
    slots: tuple[Slot, ...] = ()  # those that hold a saved game
    exchanges_files: bool = False  # the front end lets the player export and import saved games
    times_saved: int = 0  # by the player; the game's own saves do not count
    saved_at: int = 0  # only in a saved game: when, in milliseconds since 1970
    saved_from: str = ""  # and of which game
    random: FrozenMap[str, int] = field(default_factory=FrozenMap)  # each stream's position
    faults: tuple[Fault, ...] = ()  # the latest few

    def party(self, seat: int = 0) -> Party:
        party = self.entities[party_id(seat)]
        assert isinstance(party, Party)
        return party


def with_options_of(running: GameState, game: GameState) -> GameState:
    """`game`, in which each seat has the options that it has in `running`, or else the usual ones."""
    kept = [seat.options for seat in running.seats] + [DEFAULT_OPTIONS] * len(game.seats)
    seats = (replace(seat, options=options) for seat, options in zip(game.seats, kept, strict=False))
    return replace(game, seats=tuple(seats))
