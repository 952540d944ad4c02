"""The sizes that a game's art was drawn for."""

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import MakerData
from engine.model.geometry import ORIGIN, OrderedPair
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

    def shown_in_battle(self, image: OrderedPair, is_mz: bool) -> tuple[OrderedPair, OrderedPair]:
        """The origin and size of the part of a battle background that fills the screen.

        Such art is larger than the screen, and its horizon is level with the enemies only if it is cut alike.
        """
        screen, scale = self.size, 1.0
        width, height = float(image.x), float(image.y)
        if is_mz:
            width, height = screen.x * 1000 / 816, screen.y * 740 / 624
            scale = max(width / image.x, height / image.y, 1)
        elif image.x < screen.x or image.y < screen.y:
            return ORIGIN, image
        left, top = (width - screen.x) / 2, height - screen.y if self.opt_side_view else 0
        size = OrderedPair(max(1, int(screen.x / scale)), max(1, int(screen.y / scale)))
        return OrderedPair(int(left / scale), int(top / scale)), size

    @property
    def tile(self) -> int:
        return within(self.tile_size, 1, MAX_CELL_SIDE)

    @property
    def face(self) -> int:
        return within(self.face_size, 1, MAX_CELL_SIDE)

    @property
    def icon(self) -> int:
        return within(self.icon_size, 1, 256)
