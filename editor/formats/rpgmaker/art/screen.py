"""The sizes that a game's art was drawn for."""

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import MakerData
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_CELL_SIDE


class AdvancedData(MakerData):
    """MZ's settings, with the values that MV has built in."""

    screen_width: float = 816
    screen_height: float = 624
    ui_area_width: float = 816
    ui_area_height: float = 624
    main_font_filename: str = ""
    font_size: float = 28
    window_opacity: float = 192


class ScreenData(MakerData):
    advanced: AdvancedData = AdvancedData.model_construct()
    tile_size: float = 48
    face_size: float = 144
    icon_size: float = 32
    opt_side_view: bool | None = False

    @property
    def size(self) -> OrderedPair:
        sides = self.advanced.screen_width, self.advanced.screen_height
        return OrderedPair(*(within(side, 80, 3840) for side in sides))

    @property
    def tile(self) -> int:
        return within(self.tile_size, 1, MAX_CELL_SIDE)

    @property
    def face(self) -> int:
        return within(self.face_size, 1, MAX_CELL_SIDE)

    @property
    def icon(self) -> int:
        return within(self.icon_size, 1, 256)
