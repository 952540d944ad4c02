"""What a player has set to their own liking. It belongs to them, and to no saved game."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from engine.model.frozen import FrozenMap

TextSpeed = Literal["slow", "normal", "fast", "instant"]
_Percent = Annotated[int, Field(ge=0, le=100)]
_Name = Annotated[str, Field(max_length=100)]


@dataclass(frozen=True, slots=True)
class Options:
    """Each seat holds its player's, so that a tick which goes by them still reads nothing but the state."""

    music_volume: _Percent = 100
    ambience_volume: _Percent = 100
    fanfare_volume: _Percent = 100
    sound_volume: _Percent = 100
    text_speed: TextSpeed = "normal"
    always_run: bool = False  # the run key then walks
    full_screen: bool = False
    # For each button that the player has given other keys than the usual, the names of those.
    keys: FrozenMap[_Name, tuple[_Name, ...]] = field(default_factory=FrozenMap)
    # What is printed on a key, by its place, where that is known to be something else.
    key_prints: FrozenMap[_Name, _Name] = field(default_factory=FrozenMap)
    language: _Name | None = None  # None is the one that the game was written in
    language_chosen: bool = False  # by the player; until then `language` is the system's


DEFAULT_OPTIONS = Options()
