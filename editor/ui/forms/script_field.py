"""The script editor: a tree of summary lines, with a command's form opened under its line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QFrame

from editor.analysis.party_maps import Maps, PartyMaps, spawned_in, starting_maps
from editor.document.edits import script_edits
from editor.document.edits.script_edits import Block, ScriptLine, command_at, splice
from editor.session.asserts import not_none
from editor.session.prompts import FinderEntry
from editor.ui.forms.field import BY_KEYBOARD, Edit, FieldEditor, FieldSpec
from editor.ui.forms.nested_fields import help_of
from editor.ui.forms.preview import DialoguePreview
from editor.ui.forms.script_tree import ScriptTree, rows_of
from editor.ui.keyboard.local_keys import add_local_key
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.prompts.finder import Finder
from editor.ui.widgets.controls import action_button, action_tip, label
from editor.ui.widgets.layouts import (
    STRETCH,
    after_layout,
    column,
    order_tabs,
    row,
    scroll_to,
    scroll_to_point,
)
from editor.ui.widgets.second_click import SecondClick
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import connect_while_alive, watch_while_alive
from engine.commands.base import EventCommand, Group
from engine.model.fields import Hint
from engine.model.scripts import Command
from engine.model.shapes import shapes
from engine.state.threads import Address
from engine.storage.errors import explain

_STAGES = "Draw routes and pans there, and scrub through the script."


class ScriptField(FieldEditor):
    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._script: Block = ()
        self._open: ScriptLine | None = None
        self.form = spec._replace(party_maps=self._party_maps).nest()
        self.form.edited.connect(self._command_edited)
        self.preview = DialoguePreview()
        self._help = label(role="muted", wrap=True)
        self._card = QFrame()
        self._card.setProperty("role", "card")
        self._card.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._card.setLayout(column(self._help, self.form, self.preview, margin=6, spacing=6))
        self.tree = ScriptTree(self._card)
        self.tree.setAccessibleName(spec.title)
        self._second_click = SecondClick(self, lambda: self._enter(by_key=True))
        self.tree.opened.connect(self._enter)
        self.tree.typed.connect(self._offer)
        self.tree.dismissed.connect(self._close)
        self.tree.dropped.connect(self._drop)
        self.tree.itemSelectionChanged.connect(self._enable)
        self.focus_on(self.tree)

        add = self._action("mdi6.plus", "Add a command", "Ins", self._offer, "Or just type its name.")
        self._for_commands = [
            self._action("mdi6.arrow-up", "Move up", "Alt+Up", partial(self._nudge, -1)),
            self._action("mdi6.arrow-down", "Move down", "Alt+Down", partial(self._nudge, 1)),
            self._action("mdi6.content-duplicate", "Duplicate", "Ctrl+D", self._duplicate),
            self._action("mdi6.delete-outline", "Delete", "Del", self._delete),
            self._action("mdi6.content-cut", "Cut", "Ctrl+X", self._cut),
            self._action("mdi6.content-copy", "Copy", "Ctrl+C", self._copy),
        ]
        self._action("mdi6.content-paste", "Paste", "Ctrl+V", self._paste)
        halts = "A playtest halts before this command."
        self._for_commands.append(
            self._action("mdi6.octagon-outline", "Breakpoint", "Ctrl+K", self._break_here, halts)
        )
        self.tree.icon_clicked.connect(self._break_at)
        self._playback = Playback.of(self.session)
        watch_while_alive(self, self.session, self._show_rows, Playback)
        watch_while_alive(self, self.session, self._light, GameChange.READOUT)
        connect_while_alive(self, self.session.requests.show_command, self._point_out)
        close = QAction(self._card)
        close.setShortcut(QKeySequence("Ctrl+Return"))
        close.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        close.triggered.connect(self._close)
        self._card.addAction(close)
        stage = self._action(
            "mdi6.movie-open-outline", "Stage on the map", "Ctrl+Shift+C", self._stage, _STAGES
        )
        stage.setEnabled(bool(spec.source))
        self.tree.itemSelectionChanged.connect(self._tell_the_stage)
        buttons = map(action_button, (stage, add, *self._for_commands[:4]))
        self.setLayout(
            column(row(label(spec.title, "heading"), STRETCH, *buttons, spacing=0), self.tree, STRETCH)
        )

    def _action(
        self, icon_name: str, title: str, shortcut: str, act: Callable[[], None], help_text: str = ""
    ) -> QAction:
        action = QAction(icon(icon_name), title, self)
        action.setToolTip(action_tip(title, shortcut, help_text))
        action.triggered.connect(lambda: act())
        add_local_key(self.tree, action, shortcut)
        return action

    def show_values(self, values: Sequence[Any]) -> None:
        self._script = values[0]
        command = self._open and command_at(self._script, self._open)
        if isinstance(command, EventCommand):
            self._help.setText(help_of(type(command)))
            self.form.show_values([command])
            if any(shape.hinted(Hint.DIALOGUE) for shape in shapes(type(command)).values()):
                self.preview.show_command(self.session.project, command)
            else:
                self.preview.hide()
        else:
            self._open = None
        self._show_rows()
        self._enable()

    def _party_maps(self) -> Maps:
        """When the open command runs. One that never does is offered everything."""
        project = self.session.project
        first = starting_maps(project, self.spec.source)
        if self._open:
            first = PartyMaps(project, self._script, first, spawned_in(project)).at(self._open)
        return first or None

    def _address(self, line: ScriptLine) -> Address:
        page = 0 if self.spec.source in self.session.project.events else self.session.selection.page
        return Address(self.spec.source, page, *line)

    def _line_of(self, address: Address | None) -> ScriptLine | None:
        """If it is in this script."""
        line = address and ScriptLine(address.path, address.number)
        return line if line and self._address(line) == address else None

    def _show_rows(self) -> None:
        stops = set(map(self._line_of, self._playback.breakpoints.commands))
        rows = list(rows_of(self.session.project, self._script))
        for number, each in enumerate(rows):
            if each.role == "command" and each.line in stops:
                rows[number] = each._replace(icon="mdi6.octagon", tone="danger")
        self.tree.show_rows(rows, self._open)
        self._light()

    def _light(self) -> None:
        run = self._playback.run
        lit = self._line_of(run.current_command() if run else None)
        if lit != self.tree.lit:
            self.tree.lit = lit
            not_none(self.tree.viewport()).update()
            if lit and not self._open and not self.tree.hasFocus():  # not while the designer works in it
                after_layout(self, partial(self.tree.scroll_into_view, lit))

    def _point_out(self, address: Address, to_edit: bool) -> None:
        if line := self._line_of(address):
            self.tree.select([line])
            if to_edit:
                self.activateWindow()
                self._show_card(line, focused=True)
            else:
                after_layout(self, self.tree.scroll_into_view)

    def _stage(self) -> None:
        self.session.requests.stage_script.emit(self.spec.source, self._address(ScriptLine((), 0)).page)

    def _tell_the_stage(self) -> None:
        if self.tree.hasFocus() and (lines := self.tree.selected_lines()):
            self.session.requests.follow_command.emit(self._address(lines[0]))

    def _show_focused_field(self) -> None:
        """All of it, where Qt would show only its cursor."""
        field = self._card.focusWidget() or self._card
        scroll_to_point(field, field.rect().center(), field.height())

    def _break_at(self, line: ScriptLine) -> None:
        if self.spec.source:
            self._playback.toggle_breakpoint(self._address(line))

    def _enable(self) -> None:
        for action in self._for_commands:
            action.setEnabled(bool(self.tree.selected_lines()))

    def _break_here(self) -> None:
        self._break_at(self.tree.current.line)

    def _show_card(self, line: ScriptLine | None, focused: bool = False) -> None:
        self._open = line
        self.show_values([self._script])
        order_tabs(self._card)
        (self.form if focused and self.form.first_control else self.tree).setFocus(BY_KEYBOARD)
        if line:
            scroll_to(self._card)
        if line and focused:  # the card may be taller than its room
            after_layout(self, self._show_focused_field)

    def _close(self) -> None:
        self._show_card(None)

    def _enter(self, by_key: bool) -> None:
        """A click on the open line closes it. A double-click does as Enter does."""
        current = self.tree.current
        if current.role == "command":
            self._show_card(None if current.line == self._open and not by_key else current.line, by_key)
            if not by_key:
                self._second_click.expect()
        elif by_key or current.role == "end":
            self._offer()

    def _offer(self, typed: str = "") -> None:
        members = sorted(EventCommand.kinds().values(), key=lambda each: get_args(Group).index(each.group))
        entries = [
            FinderEntry(
                each.title, each.group, each.icon, partial(self._begin, each()), each.also, help_of(each)
            )
            for each in members
        ]
        corner = self.tree.visualItemRect(self.tree.currentItem()).bottomLeft() + QPoint(0, 1)
        finder = Finder(self, "Add a command", "Type to find a command", entries)
        finder.pop_up(not_none(self.tree.viewport()).mapToGlobal(corner), typed)

    def _begin(self, command: Command) -> None:
        self._insert(command)
        if self.tree.current.role == "command":
            self._show_card(self.tree.current.line, focused=True)

    def _rewrite(self, script: Block, selected: Sequence[ScriptLine]) -> None:
        self._open = None
        self.edited.emit(lambda _: script, None)
        self.show_values([self._script])
        self.tree.select(selected)
        self.tree.setFocus()
        self.tree.scroll_into_view()

    def _attempt(self, edit: Callable[[], tuple[Block, Sequence[ScriptLine]]]) -> None:
        try:
            self._rewrite(*edit())
        except ValueError as error:
            self.session.notify(f"The script was not changed: {explain(error)[1]}.")

    def _insert(self, *commands: Command, at: ScriptLine | None = None) -> None:
        """By default, after the current command."""
        current = self.tree.current
        line = at or current.line.moved(current.role == "command")
        if commands:
            lines = [line.moved(number) for number in range(len(commands))]
            self._attempt(lambda: (splice(self._script, line, 0, *commands), lines))

    def _selected(self) -> Block:
        return tuple(not_none(command_at(self._script, line)) for line in self.tree.selected_lines())

    def _copy(self) -> None:
        self.session.update(clipboard=replace(self.session.clipboard, commands=self._selected()))

    def _paste(self) -> None:
        self._insert(*self.session.clipboard.commands)

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _duplicate(self) -> None:
        self._insert(*self._selected(), at=self.tree.selected_lines()[-1].moved(1))

    def _delete(self) -> None:
        lines = self.tree.selected_lines()
        self._rewrite(script_edits.without(self._script, lines), lines[:1])

    def _drop(self, line: ScriptLine, copied: bool) -> None:
        if copied:
            self._insert(*self._selected(), at=line)
        else:
            self._attempt(lambda: script_edits.move(self._script, self.tree.selected_lines(), line))

    def _nudge(self, way: int) -> None:
        if line := script_edits.next_place(self._script, self.tree.selected_lines(), way):
            self._drop(line, copied=False)

    def _command_edited(self, change: Edit, gesture: object) -> None:
        if line := self._open:
            self.edited.emit(
                lambda script: splice(script, line, 1, change(command_at(script, line))), gesture
            )
