"""The editor for a troop's pages. There may be none, and none hides another."""

from editor.session.notices import Change
from editor.ui.forms.field import FieldSpec
from editor.ui.forms.pages_field import PagesField
from editor.ui.widgets.watching import watch_while_alive
from engine.model.troops import TroopPage


class TroopPagesField(PagesField):
    """Which page shows is kept apart from that of the entity that is selected on the map."""

    fewest = 0
    widest_tab = 260

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.warning.hide()
        self.add.setToolTip("Add a page: a script that runs during the battle")
        watch_while_alive(self, self.session, lambda: self.show_values([self._pages]), Change.PAGE)

    @property
    def _number(self) -> int:
        return min(self.session.selection.troop_page, len(self._pages) - 1)

    def _select(self, number: int) -> None:
        self.session.select_troop_page(max(0, number))

    def _show_page(self) -> None:
        self.form.setVisible(bool(self._pages))
        self.more.setEnabled(bool(self._pages))
        if self._pages:
            self.form.show_values([self._pages[self._number]])
            self._show_standing()
        else:
            self.standing.setText("Add a page to have a script run during the battle.")
            self.standing.show()

    def _add(self) -> None:
        count = len(self._pages)
        self.edited.emit(lambda old: (*old, TroopPage()), None)
        self._select(count)
