"""The drop-down list of tilesets."""

from collections.abc import Iterable

from editor.document.edits.record_edits import by_name
from editor.ui.widgets.combo_box import ChoiceBox, ListOption, fill_box, index_of
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.theme import icon
from engine.model.maps import Map
from engine.model.tiles import Tileset
from engine.player.qt.signals import Signal


def own_first(tilesets: Iterable[Tileset], game_map: Map | None) -> list[Tileset]:
    """Those that the map uses and then the others, each by name. Sets of values are left out."""
    own = game_map.tilesets if game_map else ()
    return sorted(
        (each for each in tilesets if not each.holds_values),
        key=lambda tileset: (tileset.id not in own, by_name(tileset)),
    )


class TilesetBox(ChoiceBox):
    """The map's own tilesets come first, and have a map beside them."""

    chosen = Signal(str)  # a tileset's id

    def __init__(self, name: str, help_text: str) -> None:
        super().__init__()
        with_help(self, f"{help_text} Those that this map uses come first.", name)
        self._options: list[ListOption] = []
        self.activated.connect(lambda index: self.chosen.emit(self._options[index].value))

    def show_tilesets(self, tilesets: Iterable[Tileset], game_map: Map | None, current: str | None) -> None:
        """It sends no signal."""
        own = game_map.tilesets if game_map else ()
        options = [
            ListOption(each.label, each.id, icon("mdi6.map-outline") if each.id in own else None)
            for each in own_first(tilesets, game_map)
        ]
        if options != self._options:
            self._options = options
            fill_box(self, options, -1)
        self.setCurrentIndex(index_of(options, current))
