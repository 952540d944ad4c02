"""What a seat hears. Times are ticks, so any state says how far each piece has got."""

from dataclasses import dataclass, field

from engine.model.frozen import FrozenMap
from engine.model.media import PLAIN_MIX, Mix
from engine.state.stage import Tween

FULL_LEVEL = 100 * 100  # a level is a volume squared, as the ear has it


@dataclass(frozen=True, slots=True)
class SoundChoice:
    """A sound, and how it is to be played."""

    sound: str  # "" is silence
    mix: Mix = PLAIN_MIX


@dataclass(frozen=True, slots=True)
class Track:
    """A piece under way."""

    choice: SoundChoice
    pitch: int  # that of its mix and of its sound together
    level: Tween
    since: int  # the tick from which it runs; until then it waits for a fanfare
    skipped: int = 0  # how far it had got by then, in hundredths of a tick at its own pitch

    def position(self, tick: int) -> int:
        """In the unit of `skipped`. It goes on past the end of a sound that loops."""
        return self.skipped + max(0, tick - self.since) * self.pitch

    def has_faded(self, tick: int) -> bool:
        """Whether it has fallen silent for good."""
        return self.level.end == (0,) and tick >= self.level.began + self.level.ticks


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where a piece was left."""

    choice: SoundChoice
    position: int = 0


@dataclass(frozen=True)
class Channel:
    """The music, or the ambience. It plays one piece, while the last may still be fading out."""

    track: Track | None = None
    fading: Track | None = None
    mix: Mix = PLAIN_MIX  # of the piece that a command has chosen, which the seat's `Stage` names
    lasts: bool = False  # that piece outlasts every map
    kept: SoundChoice | None = None  # the last map's own, on a map that keeps what plays
    aboard: SoundChoice | None = None  # a command's, until the party gets off a vehicle that interrupts
    remembered: Bookmark | None = None  # by a command
    interrupted: Bookmark | None = None  # by a battle


# The part of the game, the map, the vehicle, the chosen music and the number of the last cue.
Circumstances = tuple[str, str, str, str | None, int]


@dataclass(frozen=True)
class SoundState:
    music: Channel = field(default=Channel())
    ambience: Channel = field(default=Channel())
    fanfare: Track | None = None
    fanfare_ends: int = 0
    # What commands put in place of the usual: by "battle", "victory", "defeat", "game_over" or a vehicle.
    replaced: FrozenMap[str, SoundChoice] = field(default_factory=FrozenMap)
    tuned_to: Circumstances = ("", "", "", None, 0)  # as they were when the tracks were last put right


SILENCE = SoundState()
