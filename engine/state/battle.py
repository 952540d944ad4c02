"""A battle under way."""

from dataclasses import dataclass, field
from typing import Literal

from engine.model.battle_rules import BattleOpening
from engine.model.characters import Ailment, Character
from engine.model.enemies import BattleAction, Outcome
from engine.model.frozen import FrozenMap
from engine.model.items import Affinities, Statistics
from engine.model.traits import Trait
from engine.model.troops import BattleOrder, Moment
from engine.state.battle_cues import ActionCue, Spoils
from engine.state.scenery import LookChange
from engine.state.screens import Menu
from engine.state.sound import SoundChoice
from engine.state.stage import Shown

PARTY, FOES = 0, 1
FULL_GAUGE = 60_000
_CLEAR = (0, 0, 0)


def battle_stream(troop: str) -> str:
    """The random stream that says where the dice of a battle with that troop begin."""
    return f"battle/{troop}"


@dataclass(frozen=True, slots=True)
class Buff:
    """A figure that is raised for some turns, or with steps below 0 lowered."""

    figure: str  # its key
    steps: int
    turns: int


@dataclass(frozen=True, kw_only=True)
class Fighter:
    side: int
    record: str  # a character's or an enemy's id
    name: str
    level: int
    hp: int
    mp: int
    max_hp: int
    max_mp: int
    statistics: Statistics  # with equipment, without status effects
    affinities: Affinities
    element: str | None = None
    abilities: tuple[str, ...] = ()
    ailments: tuple[Ailment, ...] = ()
    defending: bool = False
    traits: tuple[Trait, ...] = ()  # without those of status effects
    others: FrozenMap[str, int] = field(default_factory=FrozenMap)  # the designer's statistics, by their keys
    resources: FrozenMap[str, int] = field(default_factory=FrozenMap)  # what it holds of each, by id
    # With exact amounts, the figures that rounding or a limit has changed, for buffs to start from.
    unrounded: FrozenMap[str, float] = field(default_factory=FrozenMap)
    buffs: tuple[Buff, ...] = ()
    usual_points: tuple[int, int] | None = None  # the maximum HP and MP, while something changes them
    turns: int = 0  # that it has had
    equipment_types: tuple[str, ...] = ()  # of what it wears
    escaped_with: int = 0  # the HP with which it has left the battle, where it has none


@dataclass(frozen=True, slots=True)
class Order:
    """What the fighter whose turn it is does. `target` is an index of `Battle.fighters`."""

    action: BattleAction
    what: str | None = None
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Beat:
    """One line of what has happened, and how everyone stood just after it."""

    text: str
    fighters: tuple[Fighter, ...]
    about: int | None = None
    change: int = 0  # to that fighter's HP
    sound: str | None = None
    term: str = ""  # which of `Terms` it reads as
    cue: ActionCue | None = None
    mp_change: int = 0  # of the fighter whom it is about
    arrivals: tuple[int, ...] = ()  # the enemies that come in with it, or in a new form


@dataclass(frozen=True, slots=True)
class ScriptedAction:
    """What a script has asked for a fighter. The battle carries it out before the script goes on."""

    action: Literal["change_hp", "inflict", "cure", "act", "arrive", "change_resource", "choose_anew"]
    who: int
    what: str | None = None  # a status effect, an ability or a resource
    amount: int = 0
    target: int | None = None


@dataclass(frozen=True, slots=True)
class PageRun:
    """When one of the troop's pages last began."""

    page: int
    round: int
    turn: int
    failed: bool = False  # and so it does not run again


@dataclass(frozen=True, kw_only=True)
class Battle:
    troop: str
    fighters: tuple[Fighter, ...]
    dice: int  # its own random stream's position
    items: FrozenMap[str, int] = field(default_factory=FrozenMap)
    queue: tuple[int, ...] = ()  # who is still to act this round; it is the first one's turn
    round: int = 0
    rounds_ended: int = 0  # counted only where status effects count rounds
    failed_flights: int = 0
    can_flee: bool = True
    background: str | None = None
    music: SoundChoice | None = None  # that a script has put in place of the usual
    pictures: tuple[Shown, ...] = ()  # that its scripts show, apart from the map's
    weather: LookChange | None = None  # likewise
    outcome: Outcome | None = None
    settled: bool = False  # the party has been given its wounds and rewards
    beats: tuple[Beat, ...] = ()  # still to be shown
    beat_at: int = 0  # the tick since which the first has shown
    began: int = 0
    spoils: Spoils | None = None
    places: tuple[int, ...] = ()  # of each foe in its troop. None are listed if they are 0, 1, 2…
    turn: int = 0  # how many have been taken
    idle_turns: int = 0  # since an order was last given
    least_hp: tuple[int, ...] = ()  # that each side has had since the player last had a say
    futile_turns: int = 0  # of members, since either fell further
    is_futile: bool = False  # it was called off, as it could not end

    order: BattleOrder = "at_once"
    choosing: bool = False  # the queue is of those who are still to be given an order for the round
    plans: tuple[tuple[int, Order], ...] = ()  # those orders, by fighter
    gauges: tuple[int, ...] = ()  # one for each fighter, up to FULL_GAUGE
    round_gauge: int = 0
    actions_left: int = 0  # of a turn with several, once the first has been taken
    opening: BattleOpening = "even"
    set_aside: tuple[Menu, ...] = ()  # what the player had open when running gauges broke in
    set_aside_for: str = ""  # the member who was being given an order
    hesitation: int = 0  # the ticks for which gauges have run on since the player's last order

    moment: Moment | None = None  # it stands still there until its scripts have run
    pages_run: tuple[PageRun, ...] = ()
    calls: tuple[str, ...] = ()  # shared events that abilities and items have called, still to run
    calls_this_turn: int = 0
    pending: tuple[ScriptedAction, ...] = ()
    called_off: Outcome | None = None  # how it ends once the running script has
    last_user: int | None = None
    last_target: int | None = None
    last_used: str | None = None  # the ability or item
    lent: tuple[Character, ...] = ()  # the party's members, as they were last made to match its fighters

    @property
    def actor(self) -> Fighter:
        """The one whose turn it is."""
        return self.fighters[self.queue[0]]

    def weather_at(self, tick: int) -> tuple[int, ...]:
        """The strengths of rain, storm and snow."""
        return self.weather.at(tick, _CLEAR) if self.weather else _CLEAR

    def side(self, side: int) -> list[int]:
        """The numbers of all its fighters. The party's come first."""
        return [n for n, fighter in enumerate(self.fighters) if fighter.side == side]

    def place_of(self, foe: int) -> int:
        """That fighter's index in `Troop.line_up`."""
        among_foes = foe - len(self.side(PARTY))
        return self.places[among_foes] if self.places else among_foes

    def standing(self, side: int) -> list[int]:
        """The numbers of that side's fighters who have HP left."""
        return [n for n, fighter in enumerate(self.fighters) if fighter.side == side and fighter.hp > 0]
