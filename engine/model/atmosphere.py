"""How a map looks as a whole: darkness, colour, weather and the pictures behind it."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import (
    BothWithin,
    Chance,
    Colour,
    Hint,
    Kind,
    Presets,
    Ref,
    Unit,
    Words,
    only_if,
    unless,
)
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import ORIGIN, OrderedPair

NO_TINT = "#ffffff"
NIGHT = "#020a58"
TINTS = Presets(
    FrozenMap(
        {
            "no tint": NO_TINT,
            "dawn": "#ffd8c0",
            "dusk": "#e89c78",
            "night": "#7080d0",
            "midnight": "#404878",
            "storm": "#98a4b4",
            "cave": "#887868",
            "underwater": "#70c0e0",
            "memory": "#e0c490",
            "danger": "#ff7868",
        }
    )
)
MAX_PARALLAXES = 8

TintColour = Annotated[Colour, Hint.TINT, TINTS]
BLEND_HELP = "Add and Screen brighten what lies under it, as light does. Multiply darkens it."
WeatherKind = Literal["none", "rain", "storm", "snow"]
_Shift = Annotated[int, Field(ge=-255, le=255, description="Is added to every pixel. Below 0 it darkens.")]


class Tone(Record):
    """Greys colours, and then brightens or darkens their red, green and blue."""

    red: _Shift = 0
    green: _Shift = 0
    blue: _Shift = 0
    grey: Chance = Field(default=0, description="At 100% no colour is left.")

    @property
    def channels(self) -> tuple[int, int, int, int]:
        """All four out of 255."""
        return self.red, self.green, self.blue, round(self.grey * 2.55)


NO_TONE = Tone.model_construct()


class Parallax(Record):
    """A picture behind the map, such as a sky, or in front of it, such as fog."""

    picture: Annotated[str, Ref(Kind.PICTURE, roles=("background", "picture"))] = Field(
        default="", description="Its pixels are as large as the map's."
    )
    lies: Literal["behind_the_map", "over_the_map"] = Field(
        default="behind_the_map", description="Behind the map, it shows where no tile is painted."
    )
    follows: Annotated[OrderedPair, BothWithin(0, 400), Unit("%")] = Field(
        default=OrderedPair(50, 50),
        description="How fast it scrolls with the map, across and down. At 0 it stays on the screen, "
        "and at 100 on the map.",
    )
    drift: Annotated[OrderedPair, BothWithin(-2000, 2000)] = Field(
        default=ORIGIN, description="Pixels a second that it moves by itself, to the right and down."
    )
    repeats: Literal["both_ways", "across", "down", "never"] = Field(
        default="both_ways", description="In which ways it is laid out again and again."
    )
    opacity: Chance = Field(default=100, description="How much it covers.")


Parallaxes = Annotated[tuple[Parallax, ...], Field(max_length=MAX_PARALLAXES)]


class Atmosphere(Record):
    """A map's own. Commands can change its darkness, weather and parallaxes."""

    darkness: Chance = Field(
        default=0, description="Lights on tiles, entities and the party shine through it. About 75 is night."
    )
    darkness_colour: Annotated[Colour, unless("darkness", 0)] = Field(
        default=NIGHT, title="Its colour", description="Blue for a night, or black for a cave."
    )
    weather: WeatherKind = Field(default="none", description="What falls here.")
    weather_strength: Annotated[Chance, unless("weather", "none")] = Field(
        default=50, title="Its strength", description="How much of it falls."
    )
    indoors: bool = Field(
        default=False, description="Darkness and weather that a command sets for all outdoors stay out."
    )
    tint: TintColour = Field(default=NO_TINT, description="What the map is multiplied by, lights and all.")
    shows_name: bool = Field(default=False, description="A banner names the map when the party arrives.")
    shown_name: Annotated[Words, only_if("shows_name", True)] = Field(
        default="", title="As", description="If this is empty, the banner has the map's own name."
    )
    parallaxes: Parallaxes = Field(default=(), description="Skies and fogs. Later ones lie on top.")
    tone: Annotated[Tone, Hint.FOLDED] = Field(default=NO_TONE, description="Brightens or greys the map.")


PLAIN_ATMOSPHERE = Atmosphere.model_construct()


def channels_of(colour: str) -> tuple[int, ...]:
    """Its red, green and blue."""
    return tuple(bytes.fromhex(colour[-6:]))


def ambient_light(darkness: int, colour: str) -> tuple[int, ...]:
    """What a map is multiplied by where no light shines, for a darkness in percent."""
    return tuple(255 + (channel - 255) * darkness // 100 for channel in channels_of(colour))


def weather_strengths(kind: WeatherKind, strength: int) -> tuple[int, ...]:
    """Of rain, storm and snow, in percent. Kept so, one weather can pass into another."""
    return tuple(strength if kind == each else 0 for each in ("rain", "storm", "snow"))
