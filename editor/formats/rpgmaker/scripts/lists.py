"""Turns a list of commands into a script, with its loops, branches and jumps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count

from pydantic import ValidationError

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.scripts import outline
from editor.formats.rpgmaker.scripts.codes import HANDLERS, STATEMENT_HANDLERS, WITHOUT_EFFECT
from editor.formats.rpgmaker.scripts.lines import ListLine, as_json, lines_of
from editor.formats.rpgmaker.scripts.lookups import own_variable
from editor.formats.rpgmaker.scripts.outline import ListOutline, Statement, outcome_of
from editor.formats.rpgmaker.scripts.places import ScriptPlace
from editor.formats.rpgmaker.scripts.source import NEVER, Commands, ListSource, NoEffectError, equals
from editor.formats.rpgmaker.unset_variables import UnsetVariables
from engine.commands.conditions import Comparison, VariableIs
from engine.commands.flow import Break, Comment, If, Loop, Stop
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.placeholders import Placeholder
from engine.commands.switches import SetVariable
from engine.model.scripts import Command

_LABEL, _JUMP = 118, 119
_DEEPEST = 18  # below this, blocks are laid out flat between labels, so that any script can be saved
_LONGEST_LABEL = 180


def script(conversion: Conversion, commands: object, place: ScriptPlace) -> Commands:
    """From a `list` as it is in the file. It never fails: a bad command costs only itself."""
    lines = lines_of(commands)
    source = ListSource(conversion, place, lines)
    try:
        return _ScriptWriter(source, lines).script()
    except RecursionError:
        source.note("Its branches are nested too deeply, so all of it is a placeholder.")
        return (Placeholder(source="\n".join(line.source for line in lines)),)


class _ScriptWriter:
    def __init__(self, source: ListSource, lines: list[ListLine]) -> None:
        self._source, self._outline = source, ListOutline(lines)
        self._taken: set[str] = set()
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))  # for like names
        # By their own names: the first one's index, and our name.
        self._labels: dict[str, tuple[int, str]] = {}
        for line in lines:
            if line.code == _LABEL and (own := as_json(line.raw(0))) not in self._labels:
                self._labels[own] = line.at, self._new_label(line.text(0))
        # The labels that no list has, by the index of the line that they stand before.
        self._marks = {at: self._new_label("Again") for at in sorted(set(self._outline.repeats.values()))}
        self._unplaced = sorted(self._marks.items())  # a heap

    def script(self) -> Commands:
        strays = sorted(self._outline.stray_indents)
        forgetting = [SetVariable(variable=self._outcome_at(indent), number=0) for indent in strays]
        commands = self._block(self._outline.statements, 0, None)
        return (*forgetting, *commands, *(Label(name=name) for _, name in sorted(self._unplaced)))

    def _new_label(self, wanted: str) -> str:
        name = " ".join(wanted[:_LONGEST_LABEL].split()) or "Label"
        names = (f"{name} {number}" if number > 1 else name for number in self._numbers[name])
        self._taken.add(name := next(each for each in names if each not in self._taken))
        return name

    def _outcome_at(self, indent: int) -> str:
        """The variable that keeps it for a branch which is parted from its command."""
        place = self._source.place
        numbers = place.map, place.event, place.common_event, place.troop, indent
        return own_variable(self._source, "Branch taken", *numbers)

    def _block(self, statements: Iterable[Statement], depth: int, loop_end: int | None) -> Commands:
        commands: list[Command] = []
        for statement in statements:
            while self._unplaced and self._unplaced[0][0] <= statement.line.at:
                commands.append(Label(name=heappop(self._unplaced)[1]))
            commands += self._statement(statement, depth, loop_end)
        return tuple(commands)

    def _statement(self, statement: Statement, depth: int, loop_end: int | None) -> Iterator[Command]:
        line = statement.line
        if line.code == outline.LOOP:
            yield from self._loop(statement, depth, loop_end)
        elif line.code == outline.BREAK:
            yield self._break(line, loop_end)
        elif line.code == outline.REPEAT:
            yield JumpToLabel(label=self._marks[self._outline.repeats[line.at]])
        elif line.code in (_LABEL, _JUMP):
            yield from self._label_or_jump(line)
        elif line.code not in WITHOUT_EFFECT:
            yield from self._with_branches(statement, depth, loop_end)

    def _loop(self, statement: Statement, depth: int, loop_end: int | None) -> Iterator[Command]:
        if statement.repeat_at is None:
            return
        if depth < _DEEPEST:
            yield Loop(body=self._block(statement.body, depth + 1, statement.repeat_at))
        else:
            yield Label(name=(top := self._new_label("Again")))
            yield from self._block(statement.body, depth, loop_end)
            yield JumpToLabel(label=top)

    def _break(self, line: ListLine, loop_end: int | None) -> Command:
        end = self._outline.breaks.get(line.at)
        if end is None:
            return Stop()
        if end == loop_end:
            return Break()
        if end + 1 not in self._marks:
            self._marks[end + 1] = self._new_label("After the loop")
            heappush(self._unplaced, (end + 1, self._marks[end + 1]))
        return JumpToLabel(label=self._marks[end + 1])

    def _label_or_jump(self, line: ListLine) -> Iterator[Command]:
        at, name = self._labels.get(as_json(line.raw(0)), (None, ""))
        if at is None:
            yield self._left_out(f"there is no label “{line.text(0)[:40]}” to jump to")
        elif line.code == _JUMP:
            yield JumpToLabel(label=name)
        elif at == line.at:
            yield Label(name=name)

    def _with_branches(self, statement: Statement, depth: int, loop_end: int | None) -> Iterator[Command]:
        line, is_flat = statement.line, depth >= _DEEPEST
        written = {0: statement.body} if statement.body else statement.branches
        branches = {key: self._block(each, depth + (not is_flat), loop_end) for key, each in written.items()}
        if line.indent in self._outline.stray_indents:
            variable = self._outcome_at(line.indent)
            for outcome in outline.outcomes_of(line):
                branches[outcome] = (
                    SetVariable(variable=variable, number=outcome),
                    *branches.get(outcome, ()),
                )
        below: list[Command] = []
        if is_flat and any(branches.values()):
            end = self._new_label("Branch end")
            for key in [key for key, block in branches.items() if block]:
                name = self._new_label("Branch")
                below += JumpToLabel(label=end), Label(name=name), *branches[key]
                branches[key] = (JumpToLabel(label=name),)
            below.append(Label(name=end))
        yield from self._converted(statement, branches)
        yield from below

    def _converted(self, statement: Statement, branches: dict[int, Commands]) -> list[Command]:
        line, source = statement.line, self._source
        try:
            commands = list(self._commands(statement, branches))
            return [
                *commands,
                *source.conversion.shared(UnsetVariables).marks_for(line.code, line.parameters),
            ]
        except NoEffectError as reason:
            stand_in = self._left_out(str(reason))
        except (ValueError, TypeError, LookupError) as error:
            cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else "it is damaged"
            source.note(f"Command {line.at + 1} could not be read ({cause}), so it is a placeholder.")
            stand_in = Placeholder(source=line.source)
        return [stand_in, *(If(condition=NEVER, then=block) for block in branches.values() if block)]

    def _commands(self, statement: Statement, branches: dict[int, Commands]) -> Iterable[Command]:
        line = statement.line
        if line.code in HANDLERS:
            return HANDLERS[line.code](self._source, line)
        if line.code in STATEMENT_HANDLERS:
            return STATEMENT_HANDLERS[line.code](self._source, statement, branches)
        if line.code == outline.SKIP:
            return [If(condition=NEVER, then=block) for block in branches.values()]
        if (outcome := outcome_of(line)) is None:
            return [Placeholder(source=line.source)]
        variable = self._outcome_at(line.indent)
        condition = equals(variable, outcome)
        if outcome == outline.CANCELLED:  # which also runs if nothing was asked
            condition = VariableIs(variable=variable, comparison=Comparison.AT_MOST, number=0)
        return [If(condition=condition, then=block) for block in branches.values()]

    def _left_out(self, reason: str) -> Command:
        self._source.note(f"A command that did nothing is now a comment, since {reason}.")
        return Comment(note=f"A command here did nothing, since {reason}.")
