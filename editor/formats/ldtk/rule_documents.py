"""The parts of LDtk's JSON that say what its rules are."""

from typing import Literal

from pydantic import Field

from editor.formats.importing.field_types import Count
from editor.formats.ldtk.documents import LdtkElement, named


class LdtkRule(LdtkElement):
    uid: int
    active: bool = True
    size: Count
    pattern: list[int]
    tile_ids: list[Count] | None = named("tileIds", default=None)  # before LDtk 1.5
    rectangles: list[list[Count]] = named("tileRectsIds", default=[])
    mode: Literal["Single", "Stamp"] = named("tileMode", default="Single")
    pivot_x: float = named("pivotX", default=0)
    pivot_y: float = named("pivotY", default=0)
    chance: float = 1
    alpha: float = 1
    stops: bool = named("breakOnMatch", default=False)
    outside: int | None = named("outOfBoundsValue", default=None)
    flip_x: bool = named("flipX", default=False)
    flip_y: bool = named("flipY", default=False)
    checker: Literal["None", "Horizontal", "Vertical"] = "None"
    every_x: int = named("xModulo", default=1)
    every_y: int = named("yModulo", default=1)
    phase_x: int = named("xOffset", default=0)
    phase_y: int = named("yOffset", default=0)
    offset_x: int = named("tileXOffset", default=0)
    offset_y: int = named("tileYOffset", default=0)
    least_x: int = named("tileRandomXMin", default=0)
    most_x: int = named("tileRandomXMax", default=0)
    least_y: int = named("tileRandomYMin", default=0)
    most_y: int = named("tileRandomYMax", default=0)
    has_noise: bool = named("perlinActive", default=False)
    noise_seed: int = named("perlinSeed", default=0)
    noise_scale: float = named("perlinScale", default=0.2)
    noise_octaves: int = named("perlinOctaves", default=2)

    @property
    def choices(self) -> list[list[int]]:
        """Each is a list of tiles that are drawn together."""
        if not self.tile_ids:
            return self.rectangles
        return [self.tile_ids] if self.mode == "Stamp" else [[each] for each in self.tile_ids]


class LdtkRuleGroup(LdtkElement):
    uid: int
    name: str = ""
    active: bool = True
    optional: bool = named("isOptional", default=False)
    biomes: list[str] = named("requiredBiomeValues", default=[])
    biome_mode: int = named("biomeRequirementMode", default=0)
    rules: list[LdtkRule] = Field(default=[])
