"""The running game as one immutable value. Whatever affects the next tick is in here."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Discriminator, Tag

from engine.model.frozen import FrozenMap
from engine.model.geometry import Compass, OrderedPair
from engine.model.scripts import Script
from engine.state.entities import MapEntity, Party, party_id


@dataclass(frozen=True, slots=True)
class Input:
    """What one seat holds or presses during one tick."""

    seat: int = 0
    direction: Compass | None = None
    action: bool = False


@dataclass(frozen=True, slots=True)
class Frame:
    """A place in a script. It keeps the block it started with, whatever is edited meanwhile."""

    block: Script
    index: int = 0


@dataclass(frozen=True, slots=True)
class Thread:
    """A script under way, and where it came from."""

    frames: tuple[Frame, ...]
    name: str
    map_id: str
    position: OrderedPair
    entity: str | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    """An open dialogue: the pages still to be read, the first of them showing."""

    speaker: str
    pages: tuple[tuple[str, ...], ...]
    revealed: int = 0  # characters of the first page

    @property
    def page_complete(self) -> bool:
        return self.revealed >= sum(map(len, self.pages[0]))


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's scripts, of which the first runs, and their open dialogue."""

    threads: tuple[Thread, ...] = ()
    prompt: Prompt | None = None

    @property
    def busy(self) -> bool:
        return bool(self.threads or self.prompt)


@dataclass(frozen=True, slots=True)
class Fault:
    """Something that failed and was left undone while the game went on."""

    tick: int
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def _entity_tag(entity: Any) -> str:
    is_party = "members" in entity if isinstance(entity, dict) else isinstance(entity, Party)
    return "party" if is_party else "entity"


AnyEntity = Annotated[
    Annotated[Party, Tag("party")] | Annotated[MapEntity, Tag("entity")], Discriminator(_entity_tag)
]


@dataclass(frozen=True, slots=True, kw_only=True)
class GameState:
    tick: int = 0
    seed: int = 0
    seats: tuple[Seat, ...] = ()
    entities: FrozenMap[str, AnyEntity] = field(default_factory=FrozenMap)
    running_maps: tuple[str, ...] = ()  # those whose placements are alive
    switches: FrozenMap[str, bool] = field(default_factory=FrozenMap)
    random: FrozenMap[str, int] = field(default_factory=FrozenMap)  # each stream's position
    faults: tuple[Fault, ...] = ()  # the latest few

    def party(self, seat: int = 0) -> Party:
        party = self.entities[party_id(seat)]
        assert isinstance(party, Party)
        return party
