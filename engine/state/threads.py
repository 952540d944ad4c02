"""Scripts under way, as data, so that they can be saved at any tick."""

from dataclasses import dataclass
from typing import Literal

from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.project import Project
from engine.model.scripts import Command, Script, Trigger

FrameKind = Literal["block", "loop", "call"]


@dataclass(frozen=True, slots=True)
class Frame:
    """A place in a script. It keeps the block it started with, whatever is edited meanwhile."""

    block: Script
    index: int = 0
    kind: FrameKind = "block"
    source: str = ""  # the id of the event or entity that the block is written in
    arguments: FrozenMap[str, int | str] | None = None  # the variables that a call has for itself
    ownerless: bool = False  # it is in a call that has no own switches

    @property
    def last_command(self) -> Command:
        """The one that it ran last. It must have run one."""
        return self.block[self.index - 1]


@dataclass(frozen=True, slots=True)
class Origin:
    """What a script belongs to."""

    name: str
    map_id: str
    position: OrderedPair
    owner: str  # the key of its own switches
    entity: str | None = None

    def place(self, project: Project) -> str:
        """Such as “Town (3, 4), Guard”, for a fault to name."""
        return f"{project.name_of(Kind.MAP, self.map_id)} ({self.position.x}, {self.position.y}), {self.name}"


NOWHERE = Origin("", "", ORIGIN, "")  # for a command that is tried out with no game around it


@dataclass(frozen=True, slots=True)
class Address:
    """Where a command is written. At each level, `path` has a command's index and one of its blocks' keys."""

    source: str
    page: int = 0
    path: tuple[tuple[int, str], ...] = ()
    number: int = 0


@dataclass(frozen=True)
class Thread:
    frames: tuple[Frame, ...]
    origin: Origin
    trigger: Trigger = Trigger.ACTION
    page: int = 0
    waits_until: int = 0
    waits_for: str | None = None  # an entity's forced route
    asking: bool = False  # its last command opened a screen, and is owed the answer
    finishing: bool = False  # a parallel one that made itself inactive, and may still reach its end
    defeated_party: bool = False  # a parallel one that has left nobody standing, and may yet mend that
    in_battle: bool = False  # a battle has started it, and waits for it
    # To tell a script that will never end from one that is only long:
    unrested: int = 0  # commands since it last waited
    heard_at: int = 0  # the tick at which it began, or the player last answered it
    progressed: bool = False  # it changed a fact, or depended on the player or on chance

    @property
    def run_key(self) -> str:
        """Names its page in `GameState.autoruns` and in a `Hold`."""
        return f"{self.origin.owner}:{self.page}"

    @property
    def arguments(self) -> dict[str, int | str] | None:
        """A copy of those of the innermost call."""
        for frame in reversed(self.frames):
            if frame.kind == "call":
                return dict(frame.arguments) if frame.arguments else None
        return None


def own_switch(owner: str, letter: str) -> str:
    """Its key among the state's switches."""
    return f"{owner}#{letter}"


GONE = "gone"  # the own switch of an entity that was removed for good


@dataclass(frozen=True, slots=True)
class ChecksumHistory:
    """Checksums of what has happened, and for how long nothing else has."""

    seen: tuple[int, ...] = ()
    stale_ticks: int = 0
    excused_until: int = 0  # the end of a wait that was new when it began


@dataclass(frozen=True)
class Hold:
    """Kept by `engine.rules.watchdog` from script to script, until the player's keys move the party again."""

    since: int
    until: int = 0  # it cannot end before this tick
    scripts: tuple[str, ...] = ()  # the run keys of those that have held the player
    variables: tuple[str, ...] = ()  # those that anything has read meanwhile
    commands: ChecksumHistory = ChecksumHistory()
    situations: ChecksumHistory = ChecksumHistory()
    answers: tuple[int, ...] = ()  # checksums of a question, the facts and the player's answer
    repeated_answers: int = 0  # in a row, to questions of which every answer has been tried
