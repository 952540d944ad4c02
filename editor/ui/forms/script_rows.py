"""The rows that a script is listed in, and which of its parts are folded away."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.document.edits.script_edits import Block, Path, ScriptLine, block_at, command_at, places_in
from editor.ui.forms.enemy_names import with_enemies_named
from engine.commands.base import EventCommand, Group, Waiting
from engine.commands.dialogue import in_brief
from engine.commands.flow import Unfinished
from engine.commands.placeholders import Placeholder
from engine.model.project import Project
from engine.model.scripts import every_command
from engine.model.tagged import StandIn
from engine.model.wording import counted

BREAKPOINT_ICON = "mdi6.octagon"
GROUP_TONES: dict[Group, str] = {
    "Message": "blue",
    "Flow": "purple",
    "Memory": "amber",
    "Party": "green",
    "Movement": "teal",
    "World": "olive",
    "Screen": "pink",
    "Sound": "indigo",
    "Scene": "orange",
    "Battle": "red",
}


class HiddenBranch(NamedTuple):
    """One that is empty, and so has no rows."""

    path: Path
    title: str


class ScriptRow(NamedTuple):
    role: str  # "command", "heading" or "end", where the next command of a block would go
    line: ScriptLine  # a heading stands for the first line of its block
    depth: int
    text: str
    icon: str = ""
    tone: str = "text"
    spoken_from: int | None = None  # the place in `text` where the words that players read begin
    waits: Waiting | None = None
    is_folded: bool | None = None  # None if there is nothing to fold
    remark: str = ""  # follows the text
    offers: HiddenBranch | None = None


def tone_of(command: type[EventCommand]) -> str:
    """The theme's colour for it."""
    if issubclass(command, StandIn | Unfinished | Placeholder):
        return "danger"
    return "muted" if command.is_remark else GROUP_TONES[command.group]


class FoldedRows:
    """A fold stays with its commands when lines are added above them, or when they are moved."""

    def __init__(self) -> None:
        self._held: dict[tuple[str, ScriptLine], Block] = {}  # by a row's role and line

    def has(self, role: str, line: ScriptLine) -> bool:
        return (role, line) in self._held

    def fold(self, script: Block, role: str, line: ScriptLine, folded: bool) -> None:
        self._held.pop((role, line), None)
        if folded and (block := _first_under(script, role, line)):
            self._held[role, line] = block

    def hiding(self, line: ScriptLine) -> Iterator[tuple[str, ScriptLine]]:
        """The folded rows that this line lies under, the outermost first."""
        for depth, (number, _) in enumerate(line.path):
            command, heading = ScriptLine(line.path[:depth], number), ScriptLine(line.path[: depth + 1], 0)
            yield from (row for row in (("command", command), ("heading", heading)) if row in self._held)

    def reveal(self, line: ScriptLine) -> None:
        for row in list(self.hiding(line)):
            del self._held[row]

    def follow(self, script: Block) -> None:
        """A block that an edit has not touched is still the same object, and is found again by that."""
        moved = {row: block for row, block in self._held.items() if _first_under(script, *row) is not block}
        if not moved:
            return
        self._held = {row: block for row, block in self._held.items() if row not in moved}
        sought = {(role, id(block)) for (role, _), block in moved.items()}
        for line in places_in(script):
            for role in ("command", "heading") if line.path and not line.number else ("command",):
                block = _first_under(script, role, line)
                if (role, id(block)) in sought:
                    sought.remove((role, id(block)))
                    self._held[role, line] = block


def _first_under(script: Block, role: str, line: ScriptLine) -> Block:
    """The first block under a row that has any commands."""
    if role == "heading":
        return block_at(script, line) or ()
    command = command_at(script, line)
    return next(filter(None, command.blocks().values()), ()) if command else ()


def _count(*blocks: Block) -> str:
    return counted(sum(1 for block in blocks for _ in every_command(block)), "command")


class ScriptListing(NamedTuple):
    project: Project
    folds: FoldedRows
    shown_anyway: Path = ()  # of a branch that would be hidden for being empty
    source: str = ""  # the id of the record that has the script

    def rows(
        self, block: Block, path: Path = (), depth: int = 0, offers: HiddenBranch | None = None
    ) -> Iterator[ScriptRow]:
        for number, command in enumerate(block):
            assert isinstance(command, EventCommand)
            row = self._command_row(command, ScriptLine(path, number), depth)
            yield row
            if not row.is_folded:
                yield from self._branch_rows(command, row)
        end = ScriptLine(path, len(block))
        yield ScriptRow("end", end, depth, "Add a command…", "mdi6.plus", "muted", offers=offers)

    def _command_row(self, command: EventCommand, line: ScriptLine, depth: int) -> ScriptRow:
        text = with_enemies_named(command.summary(self.project), command, self.project, self.source)
        blocks = command.blocks().values()
        spoken = f"“{in_brief(str(getattr(command, 'text', '')), self.project)}”"
        row = ScriptRow(
            "command", line, depth, text, command.icon, tone_of(type(command)), waits=command.declared_wait()
        )
        if text.endswith(spoken):
            row = row._replace(spoken_from=len(text) - len(spoken))
        return self._foldable(row, *blocks)

    def _foldable(self, row: ScriptRow, *blocks: Block) -> ScriptRow:
        if not any(blocks):
            return row
        if self.folds.has(row.role, row.line):
            return row._replace(is_folded=True, remark=_count(*blocks))
        return row._replace(is_folded=False)

    def _branch_rows(self, command: EventCommand, row: ScriptRow) -> Iterator[ScriptRow]:
        shown, hidden = [], None
        for key, block in command.blocks().items():
            path, title = (*row.line.path, (row.line.number, key)), command.block_title(key, self.project)
            if key == command.rare_block and not block and path != self.shown_anyway:
                hidden = HiddenBranch(path, title)
            else:
                shown.append((path, title, block))
        for path, title, block in shown:
            offers = hidden if path == shown[-1][0] else None
            if not title or (hidden and len(shown) == 1):
                yield from self.rows(block, path, row.depth + 1, offers)
                continue
            heading = ScriptRow("heading", ScriptLine(path, 0), row.depth + 1, title, tone=row.tone)
            yield (heading := self._foldable(heading, block))
            if not heading.is_folded:
                yield from self.rows(block, path, row.depth + 2, offers)
