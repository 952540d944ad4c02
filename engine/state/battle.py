"""A battle under way."""

from dataclasses import dataclass, field

from engine.model.characters import Ailment
from engine.model.enemies import BattleAction, Outcome
from engine.model.frozen import FrozenMap
from engine.model.items import Affinities, Statistics

PARTY, FOES = 0, 1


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


@dataclass(frozen=True, kw_only=True)
class Battle:
    troop: str
    fighters: tuple[Fighter, ...]
    dice: int  # its own random stream's position
    items: FrozenMap[str, int] = field(default_factory=FrozenMap)
    queue: tuple[int, ...] = ()  # who is still to act this round; it is the first one's turn
    round: int = 0
    failed_flights: int = 0
    can_flee: bool = True
    background: str | None = None
    outcome: Outcome | None = None
    settled: bool = False  # the party has been given its wounds and rewards
    beats: tuple[Beat, ...] = ()  # still to be shown
    beat_at: int = 0  # the tick since which the first has shown
    began: int = 0

    @property
    def actor(self) -> Fighter:
        """The one whose turn it is."""
        return self.fighters[self.queue[0]]

    def standing(self, side: int) -> list[int]:
        """The numbers of that side's fighters who have HP left."""
        return [n for n, fighter in enumerate(self.fighters) if fighter.side == side and fighter.hp > 0]
