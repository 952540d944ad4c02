"""What happened at each tick of a cutscene: its commands as clips on tracks, and the game's states."""

from dataclasses import dataclass, field
from typing import NamedTuple

from editor.analysis.cutscenes.opening import CutsceneOpening
from editor.document.edits.script_edits import ScriptLine
from engine.commands.base import EventCommand
from engine.commands.entities import WalkTo
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.rules.loop import step
from engine.state.game import GameState, Input
from engine.state.threads import Address

# The other tracks are those of movers, and go by their entities' ids.
CAMERA, DIALOGUE, OTHER = "camera", "dialogue", "other"
_KEPT_EVERY = 12  # ticks; the states between are stepped again when they are asked for


class Footstep(NamedTuple):
    cell: OrderedPair
    tick: int  # the first at which the mover counts as being on that cell
    steps_left: int  # of its Move route


@dataclass(eq=False)
class Clip:
    """One run of a command. It begins after the state of tick `start`, and is over in that of `end`."""

    command: EventCommand
    address: Address  # where it is written
    line: ScriptLine  # in the staged script: its own, or that of the command that has called it
    is_own: bool  # whether it is written at that line
    track: str
    map_id: str
    start: int
    end: int
    footsteps: list[Footstep] = field(default_factory=list)  # of a walk; the first is where it sets out
    blocked_at: OrderedPair | None = None  # where a walker gave up
    branch: str | None = None  # the key of the block that was followed

    @property
    def stays_put(self) -> bool:
        """Whether it is a Walk to for someone who is there already."""
        return isinstance(self.command, WalkTo) and len(self.footsteps) == 1 and not self.blocked_at


class Remark(NamedTuple):
    """Something that the designer should know about the timeline."""

    tick: int
    text: str
    is_problem: bool = False


class CutsceneTimeline:
    """Tick 0 is the state before the first command, and `length` that of the last state."""

    def __init__(self, project: Project, opening: CutsceneOpening) -> None:
        self.project, self.opening = project, opening
        self.length = 0
        self.clips: list[Clip] = []  # in the order in which they began
        self.movers: dict[str, str] = {}  # the name of each one's track
        self.remarks = [Remark(0, warning, is_problem=True) for warning in opening.warnings]
        self._states = {0: opening.state}
        self._keys: dict[int, Input] = {}
        self._latest = 0, opening.state

    @property
    def tracks(self) -> dict[str, str]:
        """With their titles, from top to bottom."""
        return {CAMERA: "Camera", **self.movers, DIALOGUE: "Dialogue", OTHER: "Other"}

    def add_tick(self, keys: Input, state: GameState, can_be_stepped: bool) -> None:
        """`can_be_stepped` if the keys alone lead from the last state to this one."""
        if keys != Input():
            self._keys[self.length] = keys
        self.length += 1
        if self.length % _KEPT_EVERY == 0 or not can_be_stepped:
            self._states[self.length] = state

    def state_at(self, tick: int) -> GameState:
        """A tick outside the timeline gives its nearest end."""
        tick = max(0, min(self.length, tick))
        known = tick
        while known not in self._states and known != self._latest[0]:
            known -= 1
        state = self._states.get(known, self._latest[1])
        for each in range(known, tick):
            state = step(self.project, state, [self._keys.get(each, Input())])
        self._latest = tick, state
        return state

    def clip_at(self, line: ScriptLine | None) -> Clip | None:
        """The first run of that command. None if it never runs."""
        return next((clip for clip in self.clips if clip.line == line), None)
