"""Adds, moves, copies and deletes the commands that are selected in a script's tree."""

from collections.abc import Callable, Sequence

from editor.document.edits import script_edits
from editor.document.edits.script_edits import Block, ScriptLine, command_at, splice
from editor.session.asserts import not_none
from editor.ui.forms.field import FieldSpec
from editor.ui.forms.screenplay.clipboard import commands_to_paste, copy_commands
from editor.ui.forms.script_tree import ScriptTree
from engine.model.scripts import Command
from engine.storage.errors import explain


class ScriptArranger:
    def __init__(
        self,
        spec: FieldSpec,
        tree: ScriptTree,
        script: Callable[[], Block],
        rewrite: Callable[[Block, Sequence[ScriptLine]], None],
    ) -> None:
        """`script` gives the one that is shown. `rewrite` is given each new one, and the lines to select."""
        self._session, self._source = spec.session, spec.source
        self._tree, self._script, self._rewrite = tree, script, rewrite

    def insertion_line(self) -> ScriptLine:
        """After the current command."""
        current = self._tree.current
        return current.line.moved(current.role == "command")

    def insert(self, *commands: Command, at: ScriptLine | None = None) -> None:
        line = at or self.insertion_line()
        if commands:
            lines = [line.moved(number) for number in range(len(commands))]
            self._attempt(lambda: (splice(self._script(), line, 0, *commands), lines))

    def copy(self) -> None:
        copy_commands(self._session, self._source, self._selected())

    def paste(self) -> None:
        self.insert(*commands_to_paste(self._session, self._source, self._script(), self.insertion_line()))

    def cut(self) -> None:
        self.copy()
        self.delete()

    def duplicate(self) -> None:
        self.insert(*self._selected(), at=self._tree.selected_lines()[-1].moved(1))

    def delete(self) -> None:
        lines = self._tree.selected_lines()
        self._rewrite(script_edits.without(self._script(), lines), lines[:1])

    def drop(self, line: ScriptLine, copied: bool) -> None:
        """Moves or copies the selected commands to that line."""
        if copied:
            self.insert(*self._selected(), at=line)
        else:
            self._attempt(lambda: script_edits.move(self._script(), self._tree.selected_lines(), line))

    def nudge(self, way: int) -> None:
        """One place down, or with -1 up."""
        if line := script_edits.next_place(self._script(), self._tree.selected_lines(), way):
            self.drop(line, copied=False)

    def _selected(self) -> Block:
        return tuple(not_none(command_at(self._script(), line)) for line in self._tree.selected_lines())

    def _attempt(self, edit: Callable[[], tuple[Block, Sequence[ScriptLine]]]) -> None:
        try:
            self._rewrite(*edit())
        except ValueError as error:
            self._session.notify(f"The script was not changed: {explain(error)[1]}.")
