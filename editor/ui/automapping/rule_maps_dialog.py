"""Lists rule maps in the order in which they are applied, and says which maps each is for."""

from functools import partial

from PyQt6.QtGui import QPaintEvent
from PyQt6.QtWidgets import QFormLayout, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from editor.document.edits.record_edits import by_name
from editor.document.edits.rule_list_edits import new_rule_list, with_rule_map
from editor.painting.automapping.in_force import known_rules
from editor.painting.automapping.lists import fits_filter, missing_cause
from editor.session.asserts import not_none
from editor.session.wording import some_of
from editor.ui.forms.field import raised, replaced
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, options_for
from editor.ui.widgets.controls import (
    icon_button,
    label,
    number_box,
    paint_placeholder,
    push_button,
    stretch_first_column,
    tooltip,
    with_help,
)
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import icon
from engine.model.automapping import MAX_AUTOMAPPING_SEED, RuleListEntry, RuleMapList
from engine.model.project import Project
from engine.model.wording import counted

_ADVICE = "Rule maps are applied from the top down, and each sees what those above it have drawn."
_NO_ROWS = "No rule maps yet. Make one with Map › Automapping › New rule map, or import Tiled's rules.txt."
_ANY_ENDING = ".*"  # Tiled's filters are about whole file names


class _EntryTable(QTreeWidget):
    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_placeholder(not_none(self.viewport()), _NO_ROWS)


class RuleMapsDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project, first: str | None) -> None:
        super().__init__(parent, "Rule maps", "OK")
        self._project, self._opened = project, ""
        self._lists = sorted(project.rule_lists.values(), key=by_name) or [new_rule_list()]
        folders = {each.folder for each in project.maps.values()} | {each.folder for each in self._lists}
        self._scopes = [
            ListOption("All maps", ("all", "")),
            *(ListOption(f"The maps in {each or 'no folder'}", ("folder", each)) for each in sorted(folders)),
            ListOption("None, unless another list includes it", ("none", "")),
        ]
        self.lists = choice_box("List", "Each rules.txt of Tiled is a list of its own.")
        self.scope = choice_box("Applied to", "A folder's own list takes the place of one for all maps.")
        self.seed = number_box(
            "Seed", 0, MAX_AUTOMAPPING_SEED, 0, "Another number makes chance fall otherwise."
        )
        self.table = _EntryTable()
        self.table.setHeaderLabels(["Rule map", "Holds", "Only for"])
        with_help(self.table, "Double-click a rule map to keep your changes and open it.", "Rule maps")
        self.table.setRootIsDecorated(False)
        stretch_first_column(self.table).resizeSection(1, 190)
        self.only = with_help(QLineEdit(), "A map's name, with * for any letters, such as Cave*.", "Only for")
        self.only.setPlaceholderText("Every map")
        self.only.setMaxLength(900)
        self.fitting = label(role="muted", wrap=True)
        self.add = push_button(
            "Add a map", self._offer, "mdi6.plus", "Makes a rule map of one that you have."
        )
        self.up = icon_button("mdi6.arrow-up", "Apply it earlier", partial(self._move, -1))
        self.down = icon_button("mdi6.arrow-down", "Apply it later", partial(self._move, 1))
        self.remove = icon_button(
            "mdi6.playlist-remove", "Take it off the list, and keep the map", self._remove
        )
        above, below_table = QFormLayout(), QFormLayout()
        for title, field in (("List", self.lists), ("Applied to", self.scope), ("Seed", self.seed)):
            above.addRow(title, field)
        below_table.addRow("Only for", self.only)
        buttons = row(self.add, STRETCH, self.up, self.down, self.remove)
        advice = label(_ADVICE, "muted", wrap=True)
        self.lay_out(column(advice, above, Grow(self.table), buttons, below_table, self.fitting, spacing=8))
        above.setRowVisible(0, len(self._lists) > 1)
        self.resize(620, 520)

        options = options_for(self._lists)
        fill_box(self.lists, options, index_of(options, first, 0))
        self.lists.currentIndexChanged.connect(lambda: self._show_list(0))
        self.scope.currentIndexChanged.connect(self._take_scope)
        self.seed.valueChanged.connect(lambda seed: self._change(seed=seed))
        self.table.currentItemChanged.connect(self._show_chosen)
        self.table.itemDoubleClicked.connect(self._open)
        self.only.textEdited.connect(self._take_filter)
        self._show_list(0)
        self.table.setFocus()

    def answer(self) -> tuple[Project, str | None]:
        """The project with the lists as edited, and the rule map that the designer asked to open."""
        known = self._project.rule_lists
        edited = [
            each for each in self._lists if each != known.get(each.id) and (each.entries or each.id in known)
        ]
        return self._project.put(*edited), self._opened or None

    @property
    def _list(self) -> RuleMapList:
        return self._lists[self.lists.currentIndex()]

    @property
    def _at(self) -> int:
        """The chosen row's number, or -1."""
        return self.table.indexOfTopLevelItem(self.table.currentItem())

    def _change(self, **fields: object) -> None:
        self._lists[self.lists.currentIndex()] = self._list.evolve(**fields)

    def _take_scope(self, index: int) -> None:
        runs_on, folder = self._scopes[index].value
        self._change(runs_on=runs_on, folder=folder)

    def _take_filter(self, text: str) -> None:
        only = " ".join(text.splitlines()).strip()
        if only and not only.lower().endswith(("*", ".tmx", ".tmj", ".json", ".xml")):
            only += _ANY_ENDING
        entry = self._list.entries[self._at].swap(only=only)
        self._change(entries=replaced(self._list.entries, self._at, entry))
        if item := self.table.currentItem():
            self._show_entry(item, entry)
        self._show_fitting(entry)

    def _offer(self) -> None:
        start, menu = self._project.settings.start, popup_menu(self)
        for each in sorted(self._project.maps.values(), key=by_name):
            if not (start and start.map == each.id):
                add_entry(menu, each.label, partial(self.add_map, each.id))
        menu.popup(below(self.add))

    def add_map(self, map_id: str) -> None:
        self._change(entries=with_rule_map(self._list, map_id).entries)
        self._show_list(len(self._list.entries) - 1)

    def _move(self, by: int) -> None:
        at = self._at
        self._change(entries=raised(self._list.entries, max(at, at + by)))
        self._show_list(at + by)

    def _remove(self) -> None:
        at = self._at
        self._change(entries=replaced(self._list.entries, at))
        self._show_list(min(at, len(self._list.entries) - 1))

    def _open(self) -> None:
        entry = self._list.entries[self._at]
        if entry.map in self._project.maps:
            self._opened = entry.map or ""
            self.accept()
        elif entry.included in self._project.rule_lists:
            self.lists.setCurrentIndex([each.id for each in self._lists].index(entry.included or ""))

    def _show_list(self, current: int) -> None:
        shown = self._list
        scope = shown.runs_on, shown.folder if shown.runs_on == "folder" else ""
        fill_box(self.scope, self._scopes, index_of(self._scopes, scope))
        with signals_blocked(self.seed), signals_blocked(self.table):
            self.seed.setValue(shown.seed)
            self.table.clear()
            for entry in shown.entries:
                self._show_entry(QTreeWidgetItem(self.table), entry)
            self.table.setCurrentItem(self.table.topLevelItem(current))
        self._show_chosen()

    def _show_entry(self, item: QTreeWidgetItem, entry: RuleListEntry) -> None:
        project, trouble = self._project, missing_cause(self._project, entry)
        if trouble:
            name, holds = entry.path or "(missing)", "Missing"
        elif entry.map:
            rules = known_rules(project, project.maps[entry.map])
            trouble = next((fault.cause for fault in rules.faults if fault.loses_rules), "")
            name, holds = rules.source.label, counted(len(rules.rules), "rule")
        else:
            name, holds = project.rule_lists[entry.included or ""].label, "Another list"
        for number, words in enumerate((name, holds, _as_typed(entry.only) or "Every map")):
            item.setText(number, words)
            item.setToolTip(number, tooltip(trouble.capitalize() if trouble and number == 1 else words))
        if trouble:
            item.setIcon(1, icon("mdi6.alert-outline"))

    def _show_chosen(self) -> None:
        at, entries = self._at, self._list.entries
        self.up.setEnabled(at > 0)
        self.down.setEnabled(0 <= at < len(entries) - 1)
        self.remove.setEnabled(at >= 0)
        self.only.setEnabled(at >= 0)
        entry = entries[at] if at >= 0 else RuleListEntry()
        self.only.setText(_as_typed(entry.only))
        self._show_fitting(entry)

    def _show_fitting(self, entry: RuleListEntry) -> None:
        maps = (each for key, each in self._project.maps.items() if key not in self._project.rule_maps)
        names = [each.label for each in sorted(maps, key=by_name) if fits_filter(entry.only, each)]
        words = f"That fits {some_of(names)}." if names else "That fits no map."
        self.fitting.setText(words if _as_typed(entry.only) else "")


def _as_typed(only: str) -> str:
    return "" if only == "*" else only.removesuffix(_ANY_ENDING)
