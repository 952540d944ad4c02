"""The script editor: a tree of summary lines, and below it the form of the selected command."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QAbstractItemView, QFrame, QToolButton, QTreeWidget, QTreeWidgetItem

from editor.document.script_edits import Block, Line, block_at, command_at, splice
from editor.ui.common.theme import colour, icon
from editor.ui.common.widgets import (
    STRETCH,
    add_entry,
    column,
    label,
    order_tabs,
    popup_menu,
    present,
    quiet,
    row,
    scroll_to,
    tooltip,
)
from editor.ui.forms.field import Change, FieldEditor, Spec
from editor.ui.forms.nested_fields import help_of
from engine.commands.base import EventCommand
from engine.model.scripts import Command

_MOST_ROWS_SHOWN = 12


class ScriptField(FieldEditor):
    wide = True
    titled = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._script: Block = ()
        self._line = Line((), 0)
        self._rows: list[tuple[QTreeWidgetItem, Line | None]] = []
        self.tree = QTreeWidget()
        self.tree.setAccessibleName(spec.title)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setIndentation(12)
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.tree.currentItemChanged.connect(self._selected)
        self.tree.itemClicked.connect(self._clicked)
        self.form = spec.nest()
        self.form.edited.connect(self._command_edited)
        self._help = label(role="muted", wrap=True)
        self._card = QFrame()
        self._card.setProperty("role", "card")
        self._card.setLayout(column(self._help, self.form, margin=8, spacing=6))
        self._add = self._button("mdi6.plus", "Add a command", "Return", self._offer)
        self._for_commands = [
            self._button("mdi6.arrow-up", "Move up", "Alt+Up", partial(self._move, -1)),
            self._button("mdi6.arrow-down", "Move down", "Alt+Down", partial(self._move, 1)),
            self._button("mdi6.content-duplicate", "Duplicate", "Ctrl+D", self._duplicate),
            self._button("mdi6.delete-outline", "Delete", "Del", self._delete),
        ]
        self._action("mdi6.content-cut", "Cut", "Ctrl+X", self._cut)
        self._action("mdi6.content-copy", "Copy", "Ctrl+C", self._copy)
        self._action("mdi6.content-paste", "Paste", "Ctrl+V", self._paste)
        heading = row(label(spec.title, "heading"), STRETCH, self._add, *self._for_commands, spacing=0)
        self.setLayout(column(heading, self.tree, self._card))

    def _action(self, icon_name: str, title: str, shortcut: str, act: Callable[[], None]) -> QAction:
        action = QAction(icon(icon_name), title, self)
        action.setShortcut(QKeySequence(shortcut))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setToolTip(f"{title} ({shortcut})")
        action.triggered.connect(lambda: act())
        self.tree.addAction(action)
        return action

    def _button(self, icon_name: str, title: str, shortcut: str, act: Callable[[], None]) -> QToolButton:
        button = QToolButton()
        button.setDefaultAction(self._action(icon_name, title, shortcut, act))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def show_values(self, values: Sequence[Any]) -> None:
        self._script = values[0]
        block = block_at(self._script, self._line)
        self._line = (
            Line((), 0) if block is None else Line(self._line.path, min(self._line.number, len(block)))
        )
        bar = present(self.tree.verticalScrollBar())
        scrolled = bar.value()
        with quiet(self.tree):
            self.tree.clear()
            self._rows = []
            self._list(present(self.tree.invisibleRootItem()), self._script, ())
            self.tree.expandAll()
            self.tree.setFixedHeight(
                self.tree.sizeHintForRow(0) * min(_MOST_ROWS_SHOWN, max(2, len(self._rows))) + 6
            )
            bar.setValue(scrolled)
            self.tree.setCurrentItem(next(item for item, line in self._rows if line == self._line))
        self._show_command()

    def _list(self, parent: QTreeWidgetItem, block: Block, path: tuple[tuple[int, str], ...]) -> None:
        for number, command in enumerate(block):
            assert isinstance(command, EventCommand)
            summary = command.summary(self.workspace.project)
            item = self._row(parent, summary, Line(path, number), command.icon, "text")
            item.setToolTip(0, tooltip(summary))
            for name, nested in command.blocks().items():
                self._list(
                    self._row(item, name.capitalize(), None, "", "muted"), nested, (*path, (number, name))
                )
        self._row(parent, "Add a command…", Line(path, len(block)), "mdi6.plus", "accent")

    def _row(
        self, parent: QTreeWidgetItem, text: str, line: Line | None, icon_name: str, tone: str
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, [text])
        if icon_name:
            item.setIcon(0, icon(icon_name, tone))
        if tone != "text":
            item.setForeground(0, colour(tone))
        if line is None:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self._rows.append((item, line))
        return item

    def _selected(self, current: QTreeWidgetItem | None) -> None:
        at = next((n for n, (item, _) in enumerate(self._rows) if item is current), 0)
        # A branch's heading stands for its first line.
        self._line = present(self._rows[at][1] or self._rows[at + 1][1])
        self._show_command()
        order_tabs(self)

    def _clicked(self) -> None:
        if command_at(self._script, self._line) is None:
            self._offer()

    def _show_command(self) -> None:
        command = command_at(self._script, self._line)
        self._card.setVisible(command is not None)
        for button in self._for_commands:
            present(button.defaultAction()).setEnabled(command is not None)
        if command:
            self._help.setText(help_of(type(command)))
            self.form.show_values([command])

    def _offer(self) -> None:
        menu = popup_menu(self)
        for member in sorted(EventCommand.kinds().values(), key=lambda member: member.title):
            add_entry(menu, member.title, partial(self._begin, member()), member.icon, help_of(member))
        corner = self.tree.visualItemRect(self.tree.currentItem()).bottomLeft() + QPoint(0, 1)
        menu.popup(present(self.tree.viewport()).mapToGlobal(corner))
        menu.setActiveAction(menu.actions()[0])

    def _insert(self, command: Command) -> None:
        """After the selected command."""
        self._splice(self._line.moved(1) if command_at(self._script, self._line) else self._line, 0, command)

    def _copy(self) -> None:
        self.workspace.copied_command = command_at(self._script, self._line) or self.workspace.copied_command

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        if self.workspace.copied_command:
            self._insert(self.workspace.copied_command)

    def _begin(self, command: Command) -> None:
        self._insert(command)
        self.form.setFocus()
        scroll_to(self._card)

    def _duplicate(self) -> None:
        self._splice(self._line.moved(1), 0, present(command_at(self._script, self._line)))

    def _delete(self) -> None:
        self._splice(self._line, 1)

    def _move(self, lines: int) -> None:
        here, there = self._line, self._line.moved(lines)
        if command_at(self._script, there):
            command = present(command_at(self._script, here))
            self._line = there
            self.edited.emit(lambda script: splice(splice(script, here, 1), there, 0, command), None)

    def _splice(self, line: Line, removed: int, *added: Command) -> None:
        self._line = line
        self.edited.emit(lambda script: splice(script, line, removed, *added), None)

    def _command_edited(self, change: Change, gesture: object) -> None:
        line = self._line
        self.edited.emit(lambda script: splice(script, line, 1, change(command_at(script, line))), gesture)
