"""The editor for an event's pages: a tab for each, and under them the chosen one's form."""

from collections.abc import Callable, Sequence
from typing import Any

from PyQt6.QtCore import QPoint, Qt

from editor.analysis.debugging.why import page_standing
from editor.ui.forms.enemy_names import with_enemies_named
from editor.ui.forms.field import Edit, FieldEditor, FieldSpec, replaced
from editor.ui.playtest.play_from import offer_page
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.widgets.controls import icon_button, label, page_tabs, show_or_hide, tooltip, without_mnemonics
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.watching import watch_while_alive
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
    """Which page shows is the session's to know, since the canvas draws it."""

    wide = True
    titled = True
    fewest = 1
    widest_tab = 160

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._pages: Pages = ()
        self.tabs = page_tabs("Pages")
        self.tabs.currentChanged.connect(self._select)
        self.add = icon_button("mdi6.plus", "Add a page", self._add)
        self.more = icon_button("mdi6.dots-horizontal", "Duplicate, move or delete this page", self._offer)
        self.tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tabs.customContextMenuRequested.connect(self._offer_at)
        self.warning = label(role="error", wrap=True)
        self.standing = label(role="muted", wrap=True)
        self.standing.hide()
        watch_while_alive(self, self.session, self._show_standing, GameChange.READOUT)
        self.form = spec.nest()
        self.form.edited.connect(self._page_edited)
        heading = row(Grow(self.tabs), self.add, self.more, spacing=0)
        self.setLayout(column(heading, self.standing, self.warning, self.form, spacing=6))
        self.focus_on(self.tabs)

    @property
    def _number(self) -> int:
        return min(self.session.selection.page, len(self._pages) - 1)

    def _select(self, number: int) -> None:
        self.session.select_page(number)

    def show_values(self, values: Sequence[Any]) -> None:
        self._pages = values[0]
        with signals_blocked(self.tabs):
            while self.tabs.count() > len(self._pages):
                self.tabs.removeTab(self.tabs.count() - 1)
            for number, page in enumerate(self._pages):
                if number == self.tabs.count():
                    self.tabs.addTab("")
                self._name_tab(number, page)
            self.tabs.setCurrentIndex(self._number)
        self._show_page()

    def _show_page(self) -> None:
        always = [n + 1 for n, page in enumerate(self._pages) if n > self._number and not page.condition]
        show_or_hide(
            self.warning, f"This page is never active, since page {always[0]} always is." if always else ""
        )
        self.form.show_values([self._pages[self._number]])
        self._show_standing()

    def _name_tab(self, number: int, page: Page) -> None:
        """A long condition loses its middle, since its end says “on” or “off”."""
        words = words_for(page.condition, self.session.project) if page.condition else "always"
        words = with_enemies_named(words, page.condition, self.session.project, self.spec.source)
        brief = " ".join(words.removeprefix("the party ").removeprefix("the quest ").split())
        brief = self.fontMetrics().elidedText(brief, Qt.TextElideMode.ElideMiddle, self.widest_tab)
        self.tabs.setTabText(number, without_mnemonics(f"{number + 1}: {brief}"))
        self.tabs.setTabToolTip(
            number, tooltip(f"Page {number + 1}: {'when ' * bool(page.condition)}{words}")
        )

    def _show_standing(self) -> None:
        """In the running game."""
        run, text = Playback.of(self.session).run, ""
        if run and self.spec.source and (self._pages[1:] or any(page.condition for page in self._pages)):
            text = page_standing(run.project, run.state, self.spec.source, self._number)
        show_or_hide(self.standing, text)

    def _page_edited(self, change: Edit, gesture: object) -> None:
        at = self._number
        self.edited.emit(lambda old: replaced(old, at, change(old[at])), gesture)

    def _rearrange(self, change: Callable[[Pages], Pages], shown: int) -> None:
        self.edited.emit(change, None)
        self._select(shown)

    def _add(self) -> None:
        page = _following(self._pages, self._pages[self._number])
        self._rearrange(lambda old: (*old, page), len(self._pages))

    def _offer_at(self, point: QPoint) -> None:
        if (number := self.tabs.tabAt(point)) >= 0:
            self._select(number)
        if self._pages:
            self._offer(self.tabs.mapToGlobal(point))

    def _offer(self, point: QPoint | None = None) -> None:
        menu, at, page = popup_menu(self), self._number, self._pages[self._number]
        others = replaced(self._pages, at)

        def entry(text: str, icon_name: str, pages: Pages, shown: int, possible: bool) -> None:
            add_entry(menu, text, lambda: self._rearrange(lambda _: pages, shown), icon_name).setEnabled(
                possible
            )

        entry("Duplicate", "mdi6.content-duplicate", replaced(self._pages, at, page, page), at + 1, True)
        for text, icon_name, to in (
            ("Move earlier", "mdi6.arrow-left", at - 1),
            ("Move later", "mdi6.arrow-right", at + 1),
        ):
            entry(text, icon_name, (*others[:to], page, *others[to:]), to, 0 <= to <= len(others))
        entry("Delete", "mdi6.delete-outline", others, max(0, at - 1), len(others) >= self.fewest)
        menu.addSeparator()
        offer_page(menu, self.session, self.spec.source, at)
        menu.popup(point or below(self.more))
