"""Pictures, sounds and fonts: names for the files in a project's assets."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer

from engine.model.atmosphere import NO_TONE, Tone
from engine.model.entity_options import without_fraction
from engine.model.fields import (
    AssetRef,
    Chance,
    Colour,
    Hint,
    Kind,
    Ref,
    Seconds,
    SoundRef,
    Unit,
    only_if,
    unless,
)
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import Named
from engine.model.media_formats import declared_size
from engine.model.tiles import PixelOffset, PixelSize

MAX_SAMPLES = 2**31 - 1


class Picture(Named):
    role: Literal[
        "portrait", "enemy", "background", "picture", "animation", "poses", "weapon", "window_skin", "icon"
    ] = Field(default="picture", title="Used as", description="Decides which lists offer it.")
    art_path: AssetRef = Field(title="File", description="The image.")
    overlay: Annotated[
        Annotated[str, Ref(Kind.PICTURE, roles=("background",))] | None, only_if("role", "background")
    ] = Field(default=None, description="A second picture over it, behind the title, a battle or an ending.")
    # One face of a sheet, or with no size the whole image.
    origin: Annotated[PixelOffset, Hint.HIDDEN] = ORIGIN
    size: Annotated[PixelSize | None, Hint.HIDDEN] = None

    def size_in(self, content: bytes | None) -> OrderedPair:
        """Art that is missing still has a size, for its placeholder."""
        return self.size or declared_size(content or b"") or OrderedPair(40, 40)


Volume = Chance
Pitch = Annotated[int, Field(ge=50, le=200), Unit("%")]
Balance = Annotated[int, Field(ge=-100, le=100)]
_Sample = Annotated[int, Field(ge=0, le=MAX_SAMPLES), Unit("samples")]
_IF_IT_LOOPS = only_if("role", "music", "ambience")


@dataclass(frozen=True, slots=True)
class Mix:
    """How a sound is played this once. It adds to what the sound itself says."""

    volume: Volume = 100
    pitch: Pitch = 100
    pan: Balance = 0


PLAIN_MIX = Mix()


class Sound(Named):
    role: Literal["effect", "fanfare", "music", "ambience", "movie"] = Field(
        default="effect",
        title="Used as",
        description="Music and ambience loop. Effects and fanfares play once, and music waits for a fanfare.",
    )
    path: AssetRef = Field(
        title="File", description="A WAV, Ogg, MP3, FLAC or M4A file; for a movie, WebM or MP4."
    )
    volume: Volume = Field(default=80, description="How loud it plays.")
    pitch: Annotated[Pitch, unless("role", "movie")] = Field(
        default=100, description="Above 100 it is higher and quicker."
    )
    pan: Balance = Field(default=0, description="-100 is all to the left, and 100 all to the right.")
    loop_start: Annotated[_Sample, _IF_IT_LOOPS] = Field(
        default=0, title="Loop from", description="What comes before it is an opening, which plays only once."
    )
    loop_end: Annotated[_Sample, _IF_IT_LOOPS] = Field(
        default=0, title="Loop until", description="Here it turns back. 0 is the end of the file."
    )

    def pitch_with(self, mix: Mix) -> int:
        """In percent."""
        return self.pitch * mix.pitch // 100


class Font(Named):
    """Its widths are measured when it is added, so that every front end breaks text alike."""

    path: Annotated[AssetRef, Hint.HIDDEN]
    size: Annotated[float, PlainSerializer(without_fraction, int | float)] = Field(
        default=11, ge=6, le=14, description="In pixels of a 320 by 240 screen."
    )
    # For each run of characters: the first, the last, and their width in hundredths of the size.
    widths: Annotated[tuple[int, ...], Hint.HIDDEN] = ()

    def advance(self, character: str) -> float | None:
        """None if the font lacks it."""
        at = (bisect_right(self._firsts, ord(character)) - 1) * 3
        covered = at >= 0 and ord(character) <= self.widths[at + 1]
        return self.widths[at + 2] * self.size / 100 if covered else None

    @cached_property
    def _firsts(self) -> tuple[int, ...]:
        return self.widths[: len(self.widths) // 3 * 3 : 3]


class WindowSkin(Record):
    picture: Annotated[str, Ref(Kind.PICTURE, none_means="Plain colours", roles=("window_skin",))] | None = (
        Field(default=None, description="A frame, cut in nine by thirds, or RPG Maker's Window.png.")
    )
    fill: Colour = Field(default="#ee23284a", description="Inside a plain window.")
    border: Colour = Field(default="#f6f1e3", description="Around a plain window.")
    text: Colour = Field(default="#f6f1e3", description="Of ordinary text.")
    accent: Colour = Field(default="#ffd873", description="Of speakers, headings and the cursor.")
    outlines_text: bool = Field(
        default=False, title="Outline the text", description="A dark rim all round, in place of a shadow."
    )
    tone: Annotated[Tone, Hint.FOLDED, unless("picture", None)] = Field(
        default=NO_TONE, description="Shifts the colours inside the picture's frame."
    )
    opacity: Annotated[Chance, unless("picture", None)] = Field(
        default=100, description="Of what is inside the picture's frame. Less lets the map show through."
    )
    fills_screen: bool = Field(
        default=False,
        title="Fill the screen",
        description="Windows and text grow to fit the screen exactly. Otherwise they grow in whole steps, "
        "which keeps a pixel font even.",
    )
    balloons: (
        Annotated[str, Ref(Kind.PICTURE, none_means="The built-in ones", roles=("animation", "picture"))]
        | None
    ) = Field(
        default=None,
        description="A sheet with a row of eight square frames for each sign, as RPG Maker's Balloon.png.",
    )


def _plays(when: str) -> Any:
    return Field(default=None, description=f"Plays when {when}.")


class SystemSounds(Record):
    cursor: SoundRef | None = _plays("a menu's cursor moves")
    confirm: SoundRef | None = _plays("something is chosen")
    cancel: SoundRef | None = _plays("a menu is left")
    refuse: SoundRef | None = _plays("something cannot be chosen")
    coins: SoundRef | None = _plays("something is bought or sold")
    equip: SoundRef | None = _plays("equipment is changed in the menu")
    use_item: SoundRef | None = _plays("an item with no sound of its own is used in the menu")
    use_ability: SoundRef | None = _plays("an ability with no sound of its own is used in the menu")
    rest: SoundRef | None = _plays("the party sleeps at an inn")
    encounter: SoundRef | None = _plays("a battle begins")
    hit: SoundRef | None = _plays("someone is hurt in battle")
    heal: SoundRef | None = _plays("someone is healed")
    victory: SoundRef | None = _plays("a battle is won")
    defeat: SoundRef | None = _plays("a battle is lost")
    game_over: SoundRef | None = _plays("the game is over")
    level_up: SoundRef | None = _plays("someone gains a level")
    quest: SoundRef | None = _plays("the player is told that a quest has started or moved on")
    quest_done: SoundRef | None = _plays("the player is told that a quest is done")
    quest_failed: SoundRef | None = _plays("the player is told that a quest has failed")
    music_fade: Seconds = Field(
        default=0,
        title="Fade between maps",
        description="How long one map's music takes to give way to the next.",
    )
    vehicles_interrupt: bool = Field(
        default=False,
        title="Vehicles interrupt",
        description="A vehicle's music also takes the place of a command's, until the party gets off.",
    )
    music_resumes: bool = Field(
        default=False,
        title="Resume after battles",
        description="The map's music goes on from where the battle broke it off. Otherwise it starts again.",
    )
