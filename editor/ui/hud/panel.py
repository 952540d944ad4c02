"""What the Database window shows beside an element of the HUD: the screen, and ready-made elements to add."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QWidget

from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable
from editor.generators import hud_elements as ready_made
from editor.session.session import Session
from editor.ui.hud.mock_screen import MockScreen
from editor.ui.hud.screen_view import ScreenView
from editor.ui.widgets.controls import label, push_button
from editor.ui.widgets.layouts import STRETCH, Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from engine.model.fields import Kind
from engine.model.hud import HudElement
from engine.model.project import Project
from engine.scene.compose import Scene

_ADVICE = (
    "Drag an element to place it; hold Ctrl to keep it from snapping. The arrow keys move it by a pixel. "
    "All show here, whatever their conditions."
)


class HudPanel(QWidget):
    def __init__(self, session: Session, choose: Callable[[InTable], object]) -> None:
        super().__init__()
        self._session, self._choose, self._scene = session, choose, Scene()
        self.view = ScreenView()
        self.view.chosen.connect(lambda key: choose(InTable(Kind.HUD, key)))
        self.view.moved.connect(
            lambda element, gesture: session.put(f"Move {element.label}", element, gesture)
        )
        self.add = push_button(
            "Add a ready-made one", self._offer, "mdi6.plus", "Gold, HP, a counter or the quest."
        )
        advice = label(_ADVICE, "muted", wrap=True)
        self.setLayout(column(row(self.add, STRETCH), Grow(self.view), advice, spacing=6))

    def show_elements(self, project: Project, current: HudElement | None) -> None:
        mock = self.view.mock
        if mock is None or mock.project is not project:
            mock = MockScreen(project, self._scene)
        self.view.show_screen(mock, current.id if current else None)

    def _offer(self) -> None:
        menu, project = popup_menu(self), self._session.project
        add_entry(menu, "Gold", partial(self._add, ready_made.gold_counter))
        add_entry(menu, "Leader's HP", partial(self._add, ready_made.health_gauge))
        add_entry(menu, "Current quest", partial(self._add, ready_made.quest_tracker))
        counters: list[tuple[str, Kind, Callable[..., HudElement]]] = [
            ("Count of an item", Kind.ITEM, ready_made.item_counter),
            ("Value of a variable", Kind.VARIABLE, ready_made.variable_counter),
        ]
        for title, kind, make in counters:
            records = sorted(project.all_of(kind).values(), key=by_name)
            if submenu := menu.addMenu(title):
                submenu.setEnabled(bool(records))
                for record in records:
                    add_entry(submenu, record.label, partial(self._add, make, record))
        menu.popup(below(self.add))

    def _add(self, make: Callable[..., HudElement], *about: Any) -> None:
        project = self._session.project
        element = make(project, *about)
        element = MockScreen(project.put(element), self._scene).clear_of_the_others(element.id)
        self._session.put(f"Add {element.label}", element)
        self._choose(InTable(Kind.HUD, element.id))
