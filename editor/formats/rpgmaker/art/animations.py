"""Animations, by their numbers."""

from editor.formats.rpgmaker.art.pictures import Art
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from engine.model.animations import Animation, SheetFrames
from engine.model.geometry import OrderedPair

_OVERLAY = OrderedPair(96, 96)
_OVERLAYS = (
    "Poison",
    "Blind",
    "Silence",
    "Rage",
    "Confusion",
    "Charm",
    "Sleep",
    "Paralysis",
    "Curse",
    "Fear",
)


class Animations:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion

    def animation(self, number: int) -> str | None:
        """Its id. None if there is no such row, for which the original shows nothing."""
        if self._conversion.game.name_of(Table.ANIMATIONS, number) is None:
            return None
        key = self._conversion.ids.of(Table.ANIMATIONS, number)
        self._conversion.add(Animation(id=key, name=self._conversion.ids.name(Table.ANIMATIONS, number)))
        return key

    def overlay(self, number: int) -> str | None:
        """What loops over a member who has a state, by the state's overlay. None in a view from the front."""
        art = self._conversion.shared(Art)
        if not (1 <= number <= len(_OVERLAYS) and art.screen.opt_side_view):
            return None
        frames = SheetFrames(
            picture=art.whole("system", "States", "animation", OrderedPair(768, 960), _OVERLAY) or "",
            frame_size=_OVERLAY,
            first=8 * (number - 1) + 1,
            count=8,
            seconds=1.067,
            offset=OrderedPair(0, -_OVERLAY.y // 2),
        )
        name = f"{_OVERLAYS[number - 1]} overlay"
        key = self._conversion.ids.made("overlay", number)
        self._conversion.add(Animation(id=key, name=name, at="the_feet", cell_width=48, frames=(frames,)))
        return key
