"""Pictures, sounds and fonts: names for the files in a project's assets."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.model.fields import AssetRef, Chance, Colour, Hint, Kind, Ref, SoundRef
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import Named
from engine.model.media_formats import declared_size
from engine.model.tiles import PixelOffset, PixelSize


class Picture(Named):
    role: Literal["portrait", "enemy", "background", "picture", "window_skin", "icon"] = Field(
        default="picture", title="Used as", description="Decides which lists offer it."
    )
    art_path: AssetRef = Field(title="File", description="The image.")
    # One face of a sheet, or with no size the whole image.
    origin: Annotated[PixelOffset, Hint.HIDDEN] = ORIGIN
    size: Annotated[PixelSize | None, Hint.HIDDEN] = None

    def size_in(self, content: bytes | None) -> OrderedPair:
        """Art that is missing still has a size, for its placeholder."""
        return self.size or declared_size(content or b"") or OrderedPair(40, 40)


class Sound(Named):
    role: Literal["effect", "music"] = Field(
        default="effect", title="Used as", description="Music loops; an effect plays once."
    )
    path: AssetRef = Field(title="File", description="A WAV, Ogg, MP3 or FLAC file.")
    volume: Chance = Field(default=80, description="How loud it plays.")


class Font(Named):
    """Its widths are measured when it is added, so that every front end breaks text alike."""

    path: Annotated[AssetRef, Hint.HIDDEN]
    size: int = Field(default=11, ge=6, le=14, description="In pixels of a 320 by 240 screen.")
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


def _plays(when: str) -> Any:
    return Field(default=None, description=f"Plays when {when}.")


class SystemSounds(Record):
    cursor: SoundRef | None = _plays("a menu's cursor moves")
    confirm: SoundRef | None = _plays("something is chosen")
    cancel: SoundRef | None = _plays("a menu is left")
    refuse: SoundRef | None = _plays("something cannot be chosen")
    coins: SoundRef | None = _plays("something is bought or sold")
    rest: SoundRef | None = _plays("the party sleeps at an inn")
    encounter: SoundRef | None = _plays("a battle begins")
    hit: SoundRef | None = _plays("someone is hurt in battle")
    heal: SoundRef | None = _plays("someone is healed")
    victory: SoundRef | None = _plays("a battle is won")
    level_up: SoundRef | None = _plays("someone gains a level")
