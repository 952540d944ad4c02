"""Finds the blocks of a flat list, by the rules that the runtime follows even where indentation is off."""

from dataclasses import dataclass, field

from editor.formats.rpgmaker.scripts.lines import ListLine, as_fraction

TEXT, CHOICES, SKIP, IF, LOOP, BREAK, BATTLE, REPEAT = 101, 102, 109, 111, 112, 113, 301, 413
# What a command that branches has come to. Choices and a battle's outcomes count from 1.
CANCELLED, HELD, FAILED = -1, 1000, 1001
WON, FLED, LOST = 1, 2, 3

_QUESTIONS = (102, 103, 104)
_GOES_ON_WITH = {101: 401, 105: 405, 108: 408, 205: 505, 302: 605, 355: 655, 357: 657}
_WHEN = 402
_OUTCOMES = {403: CANCELLED, 411: FAILED, 601: WON, 602: FLED, 603: LOST}
_BRANCHES = {IF: (411,), CHOICES: (402, 403), BATTLE: (601, 602, 603)}


@dataclass
class Statement:
    line: ListLine
    more: list[ListLine] = field(default_factory=list)  # its further lines, such as those of a text
    message: "Statement | None" = None  # the Show Text that stays on screen during a question
    branches: dict[int, list["Statement"]] = field(default_factory=dict)  # by outcome
    body: list["Statement"] = field(default_factory=list)  # of a loop, a Skip or a stray branch
    repeat_at: int | None = None  # the index of the line that closes its loop


def outcome_of(line: ListLine) -> int | None:
    """The one for which a line such as Else begins a branch."""
    if line.code != _WHEN:
        return _OUTCOMES.get(line.code)
    try:
        return int(as_fraction(line.raw(0))) + 1
    except ValueError:
        return HELD - 1


def outcomes_of(line: ListLine) -> tuple[int, ...]:
    """All that a command which branches may come to."""
    if line.code == CHOICES and isinstance(line.raw(0), list):
        return CANCELLED, *range(1, len(line.raw(0)) + 1)
    return {IF: (HELD, FAILED), BATTLE: (WON, FLED, LOST)}.get(line.code, ())


class ListOutline:
    def __init__(self, lines: list[ListLine]) -> None:
        self._lines, self._next = lines, 0
        self.stray_indents: set[int] = set()  # of branches that are parted from their command
        self.repeats: dict[int, int] = {}  # where each Repeat Above that closes no loop goes on
        self.breaks = self._break_targets()
        self.statements = self._block(None)

    def _break_targets(self) -> dict[int, int]:
        """The Repeat Above after which each Break goes on. It goes by codes, and not by indents."""
        targets, open_loops = {}, []
        for line in reversed(self._lines):
            if line.code == REPEAT:
                open_loops.append(line.at)
            elif line.code == LOOP and open_loops:
                open_loops.pop()
            elif line.code == BREAK and open_loops:
                targets[line.at] = open_loops[-1]
        return targets

    def _take(self, *codes: int, indent: int | None = None) -> ListLine | None:
        line = self._lines[self._next] if self._next < len(self._lines) else None
        if line is None or line.code not in codes or indent not in (None, line.indent):
            return None
        self._next += 1
        return line

    def _block(self, deeper_than: int | None) -> list[Statement]:
        found: list[Statement] = []
        while self._next < len(self._lines):
            line = self._lines[self._next]
            if deeper_than is not None and line.indent <= deeper_than:
                break
            self._next += 1
            statement = self._statement(line)
            found.append(statement)
            if line.code == LOOP and statement.repeat_at is None:
                found += statement.body
                statement.body = []
        return found

    def _statement(self, line: ListLine) -> Statement:
        statement = Statement(line)
        while line.code in _GOES_ON_WITH and (more := self._take(_GOES_ON_WITH[line.code])):
            statement.more.append(more)
        if line.code == TEXT and (question := self._take(*_QUESTIONS)):
            statement, line = Statement(question, message=statement), question
        if line.code == IF:
            statement.branches[HELD] = self._block(line.indent)
        while line.code in _BRANCHES and (branch := self._take(*_BRANCHES[line.code], indent=line.indent)):
            statement.branches.setdefault(outcome_of(branch) or 0, []).extend(self._block(line.indent))
        if outcome_of(line) is not None:
            self.stray_indents.add(line.indent)
        if line.code in (LOOP, SKIP) or outcome_of(line) is not None:
            statement.body = self._block(line.indent)
        if line.code == LOOP and (end := self._take(REPEAT, indent=line.indent)):
            statement.repeat_at = end.at
        if line.code == REPEAT:
            above = (at for at in reversed(range(line.at)) if self._lines[at].indent == line.indent)
            self.repeats[line.at] = next(above, -1) + 1
        return statement
