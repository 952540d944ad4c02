"""The script editor: a tree of summary lines with a command's form opened under its line, or a screenplay."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QAction

from editor.analysis.progression.goals import line_goal
from editor.document.edits.script_edits import Block, Path, ScriptLine, command_at, owner_of
from editor.screenplay.cast import speaker_of, speakers_above
from editor.session.asserts import not_none
from editor.session.prompts import FinderEntry
from editor.ui.forms.command_card import CommandCard
from editor.ui.forms.field import BY_KEYBOARD, FieldEditor, FieldSpec
from editor.ui.forms.nested_fields import help_of
from editor.ui.forms.screenplay.view import ScreenplayView
from editor.ui.forms.script_arranger import ScriptArranger
from editor.ui.forms.script_rows import BREAKPOINT_ICON, FoldedRows, HiddenBranch, ScriptListing, ScriptRow
from editor.ui.forms.script_tree import ScriptTree
from editor.ui.forms.state import ScriptViews
from editor.ui.keyboard.local_keys import add_local_key
from editor.ui.playtest.play_from import PLAY_FROM_HELP, PLAY_FROM_ICON
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.prompts.finder import Finder
from editor.ui.widgets.controls import action_button, action_tip, label
from editor.ui.widgets.layouts import (
    STRETCH,
    after_layout,
    as_widget,
    column,
    order_tabs,
    row,
    scroll_to,
)
from editor.ui.widgets.second_click import SecondClick
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import connect_while_alive, watch_while_alive
from engine.commands.base import EventCommand, Group
from engine.commands.entities import MoveRoute
from engine.commands.flow import Unfinished
from engine.model.scripts import Command
from engine.rules.events.addresses import find_holder
from engine.state.threads import Address

_STAGES = "Draw routes and pans there, and scrub through the script."
_TEXT_KEYS, _STAGE_KEYS, _PLAY_KEYS = "Ctrl+Shift+T", "Ctrl+Shift+C", "Ctrl+Alt+R"
_AS_TEXT = "Type or paste the script as a screenplay: “Elder: Take this.”"


class ScriptField(FieldEditor):
    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._script: Block = ()
        self._views = ScriptViews.of(self.session)
        self._own_folds = FoldedRows()  # for a script that is no event's
        self._shown_anyway: Path = ()
        self.screenplay: ScreenplayView | None = None  # made when it is first wanted
        self.card = CommandCard(spec)
        self.card.edited.connect(self.edited)
        self.card.closed.connect(self._close)
        self.form = self.card.form
        self.tree = ScriptTree(self.card)
        self.tree.setAccessibleName(spec.title)
        self._arranger = arranger = ScriptArranger(spec, self.tree, lambda: self._script, self._rewrite)
        self._second_click = SecondClick(self, lambda: self._enter(by_key=True))
        self.tree.opened.connect(self._enter)
        self.tree.typed.connect(self._offer)
        self.tree.dismissed.connect(self._close)
        self.tree.dropped.connect(arranger.drop)
        self.tree.folded.connect(self._fold)
        self.tree.branch_wanted.connect(self._show_branch)
        self.tree.itemSelectionChanged.connect(self._enable)
        self.focus_on(self.tree)

        add = self._action("mdi6.plus", "Add a command", "Ins", self._offer, "Or just type its name.")
        self._for_commands = [
            self._action("mdi6.arrow-up", "Move up", "Alt+Up", partial(arranger.nudge, -1)),
            self._action("mdi6.arrow-down", "Move down", "Alt+Down", partial(arranger.nudge, 1)),
            self._action("mdi6.content-duplicate", "Duplicate", "Ctrl+D", arranger.duplicate),
            self._action("mdi6.delete-outline", "Delete", "Del", arranger.delete),
            self._action("mdi6.content-cut", "Cut", "Ctrl+X", arranger.cut),
            self._action("mdi6.content-copy", "Copy", "Ctrl+C", arranger.copy),
        ]
        self._action("mdi6.content-paste", "Paste", "Ctrl+V", arranger.paste)
        halts = "A playtest halts before this command."
        self._for_commands.append(
            self._action("mdi6.octagon-outline", "Breakpoint", "Ctrl+K", self._break_here, halts)
        )
        self._play_from = self._action(
            PLAY_FROM_ICON, "Play from this line", _PLAY_KEYS, self._play, PLAY_FROM_HELP
        )
        self._add_branch = self._action("mdi6.call-split", "Add Otherwise", "Ctrl+Shift+O", self._otherwise)
        self._action("mdi6.unfold-less-horizontal", "Fold all", "Ctrl+Left", partial(self._fold_all, True))
        self._action(
            "mdi6.unfold-more-horizontal", "Unfold all", "Ctrl+Right", partial(self._fold_all, False)
        )
        self.as_text = self._action("mdi6.text", "Text", _TEXT_KEYS, self._change_view, _AS_TEXT)
        self.as_text.setCheckable(True)
        self.tree.icon_clicked.connect(self._break_at)
        self._playback = Playback.of(self.session)
        watch_while_alive(self, self.session, self._show_rows, Playback)
        watch_while_alive(self, self.session, self._light, GameChange.READOUT)
        connect_while_alive(self, self.session.requests.show_command, self._point_out)
        self._stage_it = self._action(
            "mdi6.movie-open-outline", "Stage on the map", _STAGE_KEYS, self._stage, _STAGES
        )
        self._stage_it.setEnabled(bool(spec.source) and spec.source not in self.session.project.troops)
        self.tree.itemSelectionChanged.connect(self._tell_the_stage)
        self._list_buttons = as_widget(row(*map(action_button, (add, *self._for_commands[:4])), spacing=0))
        view_button = action_button(self.as_text)
        view_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        buttons = self._list_buttons, action_button(self._stage_it), view_button
        heading = row(label(spec.title, "heading"), STRETCH, *buttons, spacing=0)
        self._layout = column(heading, self.tree, STRETCH)
        self.setLayout(self._layout)
        if self._views.as_text:
            self._lay_out_view(as_text=True)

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
        if self._typed_in:
            self._typed_in.show_script(self._script)
            return
        self.card.show_script(self._script)
        self._show_rows()
        self._enable()

    @property
    def _typed_in(self) -> ScreenplayView | None:
        """The screenplay, while that is the view."""
        return self.screenplay if self.tree.isHidden() else None

    def _lay_out_view(self, as_text: bool) -> None:
        if as_text and self.screenplay is None:
            self.screenplay = ScreenplayView(self.session, self.spec.source)
            self.screenplay.edited.connect(self.set)
            add_local_key(self.screenplay.edit, self.as_text, _TEXT_KEYS)
            add_local_key(self.screenplay.edit, self._stage_it, _STAGE_KEYS)
            add_local_key(self.screenplay.edit, self._play_from, _PLAY_KEYS)
            self.screenplay.edit.line_actions.append(self._play_from)
            self.screenplay.moved.connect(self._tell_the_stage_of)
            self._layout.insertWidget(1, self.screenplay)
        if self.screenplay:
            self.screenplay.setVisible(as_text)
        self.tree.setVisible(not as_text)
        self._list_buttons.setVisible(not as_text)
        self.as_text.setChecked(as_text)
        self._enable()
        self.focus_on(self._typed_in.edit if self._typed_in else self.tree)

    def _change_view(self, line: ScriptLine | None = None) -> None:
        """The other view takes the keyboard, at the same command or at `line`."""
        line = line or (self._typed_in.current_line if self._typed_in else self.tree.current.line)
        self.card.line = None
        self._views.as_text = self._typed_in is None
        self._lay_out_view(self._views.as_text)
        self.show_values([self._script])
        order_tabs(self)
        self.setFocus()
        if line:
            self._go_to(line)
        self._light()

    def _go_to(self, line: ScriptLine) -> None:
        if self._typed_in:
            self._typed_in.go_to(line)
        else:
            self._reveal([line])
            after_layout(self, self.tree.scroll_into_view)

    def _reveal(self, lines: Sequence[ScriptLine]) -> None:
        """Selects them, and opens whatever hides them."""
        for line in lines:
            self._folds.reveal(line)
        self._shown_anyway = lines[0].path if lines else ()
        self.show_values([self._script])
        self.tree.select(lines)

    @property
    def _folds(self) -> FoldedRows:
        address = self._address(ScriptLine((), 0))
        return self._views.folds[address.source, address.page] if address.source else self._own_folds

    def _fold(self, row: ScriptRow, folded: bool) -> None:
        self._folds.fold(self._script, row.role, row.line, folded)
        self._after_folding()
        self.tree.select_row(row)

    def _fold_all(self, folded: bool) -> None:
        for each in ScriptListing(self.session.project, FoldedRows()).rows(self._script):
            if each.role == "command" or not folded:
                self._folds.fold(self._script, each.role, each.line, folded)
        outermost = next(self._folds.hiding(self.tree.current.line), None)
        self._after_folding()
        if outermost:
            self.tree.select([outermost[1]])

    def _after_folding(self) -> None:
        if self.card.line and any(self._folds.hiding(self.card.line)):
            self.card.line = None
        self.show_values([self._script])
        self.tree.setFocus()

    def _otherwise(self) -> None:
        if branch := self.tree.hidden_branch:
            self._show_branch(branch)

    def _show_branch(self, branch: HiddenBranch) -> None:
        self._reveal([ScriptLine(branch.path, 0)])
        self.tree.setFocus()
        after_layout(self, self.tree.scroll_into_view)

    def _address(self, line: ScriptLine) -> Address:
        project, source, page = self.session.project, self.spec.source, self.session.selection.page
        if source in project.troops:
            page = min(self.session.selection.troop_page, len(project.troops[source].pages) - 1)
        return Address(source, 0 if source in project.events else page, *line)

    def _line_of(self, address: Address | None) -> ScriptLine | None:
        """If it is in this script."""
        line = address and ScriptLine(address.path, address.number)
        return line if line and self._address(line) == address else None

    def _show_rows(self) -> None:
        if self._typed_in:
            self._light()
            return
        stops = set(map(self._line_of, self._playback.breakpoints.commands))
        self._folds.follow(self._script)
        listing = ScriptListing(self.session.project, self._folds, self._shown_anyway, self.spec.source)
        rows = list(listing.rows(self._script))
        for number, each in enumerate(rows):
            if each.role == "command" and each.line in stops:
                rows[number] = each._replace(icon=BREAKPOINT_ICON)
        self.tree.show_rows(rows, self.card.line)
        self._light()

    def _light(self) -> None:
        run = self._playback.run
        lit = self._line_of(run.current_command() if run else None)
        if self._typed_in:
            self._typed_in.light(lit)
            return
        if lit and (fold := next(self._folds.hiding(lit), None)):
            role, line = fold
            lit = owner_of(line.path) if role == "heading" else line
        if lit != self.tree.lit:
            self.tree.lit = lit
            not_none(self.tree.viewport()).update()
            if lit and not self.card.line and not self.tree.hasFocus():  # not while the designer works in it
                after_layout(self, partial(self.tree.scroll_into_view, lit))

    def _point_out(self, address: Address, to_edit: bool) -> None:
        is_typing = self._typed_in and self._typed_in.edit.hasFocus()
        if (line := self._line_of(address)) and (to_edit or not is_typing):
            self._go_to(line)
            if to_edit:
                self.activateWindow()
                if self._typed_in:
                    self.setFocus()
                else:
                    self._show_card(line, focused=True)

    def _stage(self) -> None:
        """The timeline takes the branch that the designer is working in."""
        lines = [self._typed_in.current_line] if self._typed_in else self.tree.selected_lines()
        self.session.requests.stage_script.emit(self.spec.source, self._address(ScriptLine((), 0)).page)
        if lines and lines[0] and lines[0].path:
            self._tell_the_stage_of(lines[0])

    def _tell_the_stage(self) -> None:
        if self.tree.hasFocus() and (lines := self.tree.selected_lines()):
            self._tell_the_stage_of(lines[0])

    def _tell_the_stage_of(self, line: ScriptLine) -> None:
        self.session.requests.follow_command.emit(self._address(line))

    def _break_at(self, line: ScriptLine) -> None:
        if self.spec.source:
            self._playback.toggle_breakpoint(self._address(line))

    def _enable(self) -> None:
        any_selected = bool(self.tree.selected_lines())
        for action in self._for_commands:
            action.setEnabled(any_selected)
        self._add_branch.setEnabled(not self._typed_in and self.tree.hidden_branch is not None)
        is_in_the_game = find_holder(self.session.project, self.spec.source) is not None
        self._play_from.setEnabled(is_in_the_game and (any_selected or self._typed_in is not None))

    def _play(self) -> None:
        line = self._typed_in.current_line if self._typed_in else next(iter(self.tree.selected_lines()), None)
        if line and command_at(self._script, line):
            self.session.requests.play_from.emit(line_goal(self.session.project, self._address(line)))
        else:
            self.session.notify("Put the cursor on a command first.")

    def _break_here(self) -> None:
        self._break_at(self.tree.current.line)

    def _show_card(self, line: ScriptLine | None, focused: bool = False) -> None:
        if line and isinstance(command_at(self._script, line), Unfinished):
            self._change_view(line)
            return
        self.card.line, self.card.is_new = line, False
        self.show_values([self._script])
        order_tabs(self.card, self.tree)
        (self.form if focused and self.form.first_control else self.tree).setFocus(BY_KEYBOARD)
        if line:
            scroll_to(self.card)
        if line and focused:  # the card may be taller than its room
            after_layout(self, self.card.show_focused_field)

    def _close(self) -> None:
        self._show_card(None)

    def _enter(self, by_key: bool) -> None:
        """A click on the open line closes it. A double-click does as Enter does."""
        current = self.tree.current
        if current.role == "command":
            self._show_card(None if current.line == self.card.line and not by_key else current.line, by_key)
            if not by_key and not self._typed_in:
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
            if each.is_offered
        ]
        corner = self.tree.visualItemRect(self.tree.currentItem()).bottomLeft() + QPoint(0, 1)
        finder = Finder(self, "Add a command", "Type to find a command", entries)
        finder.pop_up(not_none(self.tree.viewport()).mapToGlobal(corner), typed)

    def _begin(self, command: Command) -> None:
        """A new line of dialogue goes on with whoever spoke last, and a new route has no step to remove."""
        if isinstance(command, MoveRoute):
            command = command.evolve(steps=())
        if speaker_of(command) and (above := speakers_above(self._script, self._arranger.insertion_line())):
            command = command.evolve(speaker=above[-1].name, portrait=above[-1].portrait)
        self._arranger.insert(command)
        if self.tree.current.role == "command":
            self._show_card(self.tree.current.line, focused=True)
            self.card.is_new = True

    def _rewrite(self, script: Block, selected: Sequence[ScriptLine]) -> None:
        self.card.line = None
        self.edited.emit(lambda _: script, None)
        self._folds.follow(self._script)
        self._reveal(selected)
        self.tree.setFocus()
        self.tree.scroll_into_view()
