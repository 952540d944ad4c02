"""Chooses what a rule draws: tiles to pick from by chance, or stamps."""

from collections.abc import Callable, Sequence
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from editor.painting import rule_presets
from editor.session.session import Session
from editor.ui.rules.pictures import output_image
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.viewers.tileset_box import TilesetBox
from editor.ui.widgets.combo_box import choice_box
from editor.ui.widgets.controls import icon_button, number_box
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import signals_blocked
from engine.model.geometry import Flip, OrderedPair
from engine.model.rule_sets import MAX_STAMP_REACH, Rule, RuleOutput
from engine.model.tiles import TileChoice
from engine.player.qt.signals import Signal

_SIDE = 32
_ONE_OF, _STAMP, _ADDED_STAMP = range(3)
_TURNS = (
    ("Flip left to right", "mdi6.flip-horizontal", Flip.HORIZONTAL),
    ("Flip top to bottom", "mdi6.flip-vertical", Flip.VERTICAL),
    ("Rotate right", "mdi6.rotate-right", Flip.DIAGONAL | Flip.HORIZONTAL),
)
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
Outputs = tuple[RuleOutput, ...]


def _turned(flip: Flip, output: RuleOutput) -> RuleOutput:
    """About the cell that fits."""

    def turn(at: OrderedPair) -> OrderedPair:
        x, y = at[::-1] if flip & Flip.DIAGONAL else at
        return OrderedPair(-x if flip & Flip.HORIZONTAL else x, -y if flip & Flip.VERTICAL else y)

    tiles = (
        t.evolve(at=turn(t.at), shift=turn(t.shift), flip=int(Flip(t.flip).then(flip))) for t in output.tiles
    )
    return output.evolve(tiles=tuple(tiles))


def _moved(step: tuple[int, int], output: RuleOutput) -> RuleOutput:
    tiles = tuple(tile.evolve(at=(tile.at.x + step[0], tile.at.y + step[1])) for tile in output.tiles)
    return output.evolve(tiles=tiles, opaque=False)


def _with_choices(old: Outputs, chosen: Outputs) -> Outputs:
    """Tiles that stay keep their weights and flips. If any does, so do choices that the sheet cannot show."""
    tiles = {each.tiles[0].tile for each in chosen}
    staying = {each.tiles[0].tile for each in old if len(each.tiles) == 1} & tiles
    if not staying:
        return chosen
    tileset = next(iter(staying)).tileset
    kept = (each for each in old if all(t.tile in staying or t.tile.tileset != tileset for t in each.tiles))
    return *kept, *(each for each in chosen if each.tiles[0].tile not in staying)


class RuleTiles(QWidget):
    changed = Signal(
        str, object, object
    )  # the undo step's name, a function from the old outputs to the new, gesture

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rule: Rule | None = None
        self._tileset_id: str | None = None
        self._chosen = 0
        self._listed: object = None
        self.outputs = Gallery("What it draws", "Nothing yet. Click a tile below.", _SIDE, caption_lines=0)
        self.outputs.setFixedHeight(_SIDE + 14)
        self.outputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.weight = number_box(
            "Weight", 1, 1000, 1, "How often the marked choice comes, beside the others."
        )
        self.weight.setPrefix("×")
        self.weight.setKeyboardTracking(False)
        self.more = icon_button(
            "mdi6.dots-vertical", "Flip, move or remove the marked choice", self._offer_changes
        )
        self.tilesets = TilesetBox("Tileset", "The tileset to choose the rule's tiles from.")
        self.way = choice_box("A block is", "What it means to choose several tiles. Ctrl+click adds one.")
        self.way.addItems(("One of these", "As a stamp", "Another stamp"))
        self.sheet = SheetView(renderer_of(session).art)
        self.sheet.setMinimumHeight(90)
        drawn = row(Grow(self.outputs), self.weight, self.more, spacing=2)
        self.setLayout(column(drawn, row(Grow(self.tilesets), Grow(self.way)), Grow(self.sheet)))
        self.outputs.chosen.connect(self._mark)
        self.weight.valueChanged.connect(self._weigh)
        self.tilesets.chosen.connect(self._turn_to)
        self.way.activated.connect(self._regroup)
        self.sheet.selected.connect(self._choose)

    def show_rule(self, rule: Rule) -> None:
        """Another rule than before turns the sheet to its tiles."""
        tiles = [tile.tile for output in rule.outputs for tile in output.tiles]
        if self._rule is None or self._rule.id != rule.id:
            self._chosen = 0
            if tiles:
                self._tileset_id = tiles[0].tileset
            self.way.setCurrentIndex(_STAMP if any(each.tiles[1:] for each in rule.outputs) else _ONE_OF)
        self._rule, project = rule, self._session.project
        self._chosen = max(0, min(self._chosen, len(rule.outputs) - 1))
        if self._listed != (rule.outputs, project.tilesets, project.assets):
            self._listed = rule.outputs, project.tilesets, project.assets
            draw, total = (
                partial(output_image, renderer_of(self._session).art, project),
                sum(o.weight for o in rule.outputs),
            )
            self.outputs.show_entries(
                [
                    GalleryItem(
                        number, f"Comes {each.weight} in {total} times", partial(draw, each, 2 * _SIDE)
                    )
                    for number, each in enumerate(rule.outputs)
                ]
            )
        self.outputs.show_current(self._chosen)
        self.weight.setVisible(len(rule.outputs) > 1)
        self.more.setEnabled(bool(rule.outputs))
        if rule.outputs:
            with signals_blocked(self.weight):
                self.weight.setValue(rule.outputs[self._chosen].weight)
        tileset = project.tilesets.get(self._tileset_id or "") or self._session.tileset
        self._tileset_id = tileset.id if tileset else None
        self.tilesets.show_tilesets(project.tilesets.values(), self._session.map, self._tileset_id)
        self.sheet.show_tileset(project, tileset, self._shown_places())

    def _shown_places(self) -> list[OrderedPair]:
        outputs = self._rule.outputs if self._rule else ()
        if self.way.currentIndex() != _ONE_OF:
            outputs = outputs[self._chosen : self._chosen + 1]
        tiles = (tile.tile for output in outputs for tile in output.tiles)
        return [tile.place for tile in tiles if tile.tileset == self._tileset_id]

    def _show_again(self) -> None:
        if self._rule:
            self.show_rule(self._rule)

    def _mark(self, numbers: Sequence[int]) -> None:
        self._chosen = numbers[0]
        self._show_again()

    def _turn_to(self, tileset_id: str) -> None:
        self._tileset_id = tileset_id
        self._show_again()

    def _regroup(self, way: int) -> None:
        """The tiles that are chosen already become a stamp, or choices."""
        tiles = (tile.tile for output in (self._rule.outputs if self._rule else ()) for tile in output.tiles)
        places = sorted({tile.place for tile in tiles if tile.tileset == self._tileset_id})
        has_stamps = self._rule is not None and any(each.tiles[1:] for each in self._rule.outputs)
        if places[1:] and way == (_ONE_OF if has_stamps else _STAMP):
            self._choose(places, whole=True)

    def _choose(self, places: Sequence[OrderedPair], whole: bool = False) -> None:
        project, way, at = self._session.project, self.way.currentIndex(), self._chosen
        tiles = [TileChoice(tileset=self._tileset_id or "", place=place) for place in places]

        def change(old: Outputs) -> Outputs:
            if way == _ONE_OF:
                return _with_choices(() if whole else old, rule_presets.choices(project, tiles))
            if any(max(axis) - min(axis) > MAX_STAMP_REACH for axis in zip(*places, strict=True)):
                raise ValueError(f"a stamp is at most {MAX_STAMP_REACH} tiles a side")
            made = rule_presets.stamp(project, tiles)
            if way == _ADDED_STAMP:
                self._chosen = len(old)
                return *old, made
            return (made,) if whole else (*old[:at], made, *old[at + 1 :])

        self.changed.emit("Choose a rule's tiles", change, None)
        if way == _ADDED_STAMP:
            self.way.setCurrentIndex(_STAMP)

    def _change_marked(
        self, label: str, change: Callable[[RuleOutput], RuleOutput | None], gesture: object = None
    ) -> None:
        at = self._chosen
        self.changed.emit(
            label, lambda old: (*old[:at], *filter(None, [change(old[at])]), *old[at + 1 :]), gesture
        )

    def _weigh(self, weight: int) -> None:
        gesture = "weight", self._rule and self._rule.id, self._chosen
        self._change_marked("Change a weight", lambda output: output.evolve(weight=weight), gesture)

    def _offer_changes(self) -> None:
        menu = popup_menu(self)
        for title, picture, flip in _TURNS:
            add_entry(menu, title, partial(self._change_marked, title, partial(_turned, flip)), picture)
        menu.addSeparator()
        for way, step in _STEPS.items():
            move = partial(self._change_marked, "Move a rule's tiles", partial(_moved, step))
            add_entry(menu, f"Move one cell {way}", move, f"mdi6.arrow-{way}")
        menu.addSeparator()
        add_nothing = partial(
            self.changed.emit, "Add an empty choice", lambda old: (*old, RuleOutput()), None
        )
        add_entry(menu, "Add a choice that draws nothing", add_nothing, "mdi6.cancel")
        add_entry(
            menu, "Remove", partial(self._change_marked, "Remove a choice", lambda _: None), "mdi6.close"
        )
        menu.popup(below(self.more))
