"""Animations.json: MV's cells of a sheet, and MZ's Effekseer effects."""

from editor.formats.rpgmaker.documents import AudioData, MakerData


class TimingData(MakerData):
    """MV's. Its frames are the animation's own, of four ticks each."""

    frame: float = 0
    se: AudioData | None = None
    flash_scope: int = 0
    flash_color: list[float] = []
    flash_duration: float = 0


class FlashTimingData(MakerData):
    """MZ's, in ticks."""

    frame: float = 0
    duration: float = 0
    color: list[float] = []


class AnimationData(MakerData):
    name: str | None = ""
    # MZ also plays an animation that has these.
    frames: list[list[list[float | None] | None] | None] | None = None
    animation1_name: str | None = ""
    animation1_hue: float = 0
    animation2_name: str | None = ""
    animation2_hue: float = 0
    position: int = 1
    timings: list[TimingData] = []

    effect_name: str | None = ""
    display_type: int = 0
    align_bottom: bool = False
    offset_x: float = 0
    offset_y: float = 0
    flash_timings: list[FlashTimingData] = []
    sound_timings: list[TimingData] = []
