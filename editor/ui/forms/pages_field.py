"""The editor for an event's pages: a tab for each, and under them the chosen one's form."""

from collections.abc import Callable, Sequence
from typing import Any

from PyQt6.QtCore import pyqtSlot
from PyQt6.QtWidgets import QTabBar

from editor.analysis.debugging.why import page_standing
from editor.ui.common.binding import quiet
from editor.ui.common.layouts import column, row
from editor.ui.common.popups import add_entry, below, popup_menu
from editor.ui.common.widgets import icon_button, label, tooltip
from editor.ui.forms.field import Change, FieldEditor, Spec
from engine.commands.base import words_for
from engine.commands.conditions import OwnSwitchIs
from engine.model.scripts import Page

Pages = tuple[Page, ...]


def _following(pages: Pages, shown: Page) -> Page:
    """It looks the same and does nothing yet. It waits for an own switch, or it would hide the others."""
    asked = {page.condition.letter for page in pages if isinstance(page.condition, OwnSwitchIs)}
    letter = next((letter for letter in "ABCD" if letter not in asked), "D")
    return shown.evolve(condition=OwnSwitchIs.model_validate({"letter": letter}), script=())


class PagesField(FieldEditor):
    """Which page shows is the workspace's to know, since the canvas draws it."""

    wide = True
    titled = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._pages: Pages = ()
        self.tabs = QTabBar()
        self.tabs.setProperty("role", "pages")
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.currentChanged.connect(lambda number: self.workspace.set(page=number))
        self.add = icon_button("mdi6.plus", "Add a page", self._add)
        self.more = icon_button("mdi6.dots-horizontal", "Duplicate, move or delete this page", self._offer)
        self.warning = label(role="error", wrap=True)
        self.standing = label(role="muted", wrap=True)
        self.standing.hide()
        self.workspace.live.glanced.connect(self._show_standing)
        self.form = spec.nest()
        self.form.edited.connect(self._page_edited)
        heading = row(self.tabs, self.add, self.more, spacing=0)
        heading.setStretch(0, 1)
        self._layout = column(heading, self.standing, self.warning, self.form, spacing=6)
        self.setLayout(self._layout)
        self.focus_on(self.tabs)

    @property
    def _number(self) -> int:
        return min(self.workspace.view.page, len(self._pages) - 1)

    def show_values(self, values: Sequence[Any]) -> None:
        self._pages = values[0]
        with quiet(self.tabs):
            while self.tabs.count() > len(self._pages):
                self.tabs.removeTab(self.tabs.count() - 1)
            for number, page in enumerate(self._pages):
                if number == self.tabs.count():
                    self.tabs.addTab(f"Page {number + 1}")
                when = (
                    f"When {words_for(page.condition, self.workspace.project)}"
                    if page.condition
                    else "Always"
                )
                self.tabs.setTabToolTip(number, tooltip(when))
            self.tabs.setCurrentIndex(self._number)
        hider = next(
            (n for n in range(self._number + 1, len(self._pages)) if not self._pages[n].condition), None
        )
        self.warning.setText(f"This page is never active, since page {hider + 1} always is." if hider else "")
        self.warning.setVisible(bool(hider))
        self.form.show_values([self._pages[self._number]])
        self._show_standing()

    @pyqtSlot()
    def _show_standing(self) -> None:
        """In the running game."""
        run = self.workspace.live.run
        shown = bool(
            run and self._pages and self.spec.source and (len(self._pages) > 1 or self._pages[0].condition)
        )
        if run and shown:
            self.standing.setText(page_standing(run.project, run.state, self.spec.source, self._number))
        self.standing.setVisible(shown)

    def _page_edited(self, change: Change, gesture: object) -> None:
        at = self._number
        self.edited.emit(lambda old: (*old[:at], change(old[at]), *old[at + 1 :]), gesture)

    def _rearrange(self, change: Callable[[Pages], Pages], shown: int) -> None:
        self.edited.emit(change, None)
        self.workspace.set(page=shown)

    def _add(self) -> None:
        page = _following(self._pages, self._pages[self._number])
        self._rearrange(lambda old: (*old, page), len(self._pages))

    def _offer(self) -> None:
        menu, at, page = popup_menu(self), self._number, self._pages[self._number]
        others = (*self._pages[:at], *self._pages[at + 1 :])

        def entry(text: str, icon_name: str, pages: Pages, shown: int, possible: bool) -> None:
            add_entry(menu, text, lambda: self._rearrange(lambda _: pages, shown), icon_name)
            menu.actions()[-1].setEnabled(possible)

        entry("Duplicate", "mdi6.content-duplicate", (*others[:at], page, page, *others[at:]), at + 1, True)
        for text, icon_name, to in (
            ("Move earlier", "mdi6.arrow-left", at - 1),
            ("Move later", "mdi6.arrow-right", at + 1),
        ):
            entry(text, icon_name, (*others[:to], page, *others[to:]), to, 0 <= to <= len(others))
        entry("Delete", "mdi6.delete-outline", others, max(0, at - 1), bool(others))
        menu.popup(below(self.more))
