"""From a screenplay to commands. What cannot be read stays in the script as `Unfinished` text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from editor.document.edits.script_edits import Block, Path, ScriptLine
from editor.screenplay.cast import PORTRAIT, Cast, CastMember
from editor.screenplay.lines import LINE_BREAK, LineKind, TextLine, line_of
from editor.screenplay.names import RecordNames
from editor.screenplay.quoting import loosely
from editor.screenplay.scanner import Candidate, LineError, MissingRecord, Scanner, Token, cited
from editor.screenplay.value_reader import Arguments, ValueReader
from editor.screenplay.vocabulary import branches_of, fields_by_label, heading_of, inline_fields, titles_in
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import Comment, Unfinished
from engine.model.frozen import Record, same
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.scripts import Command, every_command, within_depth

SPOKEN = ("text", "speaker", "portrait", "options", "script")  # fields that dialogue needs no labels for
_LABEL = re.compile(r"[\w ]+:")
_IF = re.compile(r"if\b(?!\s*:)", re.IGNORECASE)
_DIRECTION = re.compile(r"\(.*\)\s*")  # such as “(angrily)”
_QUESTION_MARK = re.compile("[?\uff1f\u061f]")
_DIALOGUE = (LineKind.SPEECH, LineKind.NARRATION)


class TextProblem(NamedTuple):
    line: int  # from 0
    start: int
    end: int
    message: str
    missing: MissingRecord | None = None


class ParseResult(NamedTuple):
    script: Block
    problems: list[TextProblem]  # from top to bottom
    lines: dict[ScriptLine, int]  # where each command begins


def settings_of(record: type[Record]) -> list[str]:
    """The fields that may follow the words of a line of dialogue or of a choice, after a “/”."""
    return [name for name in inline_fields(record) if name not in SPOKEN]


def read_screenplay(text: str, names: RecordNames, cast: Cast, before: Block = ()) -> ParseResult:
    """It takes any text. `cast` is as the script begins, and is left as it is.

    A command that the script had `before` stays the same object, as it does through any other edit.
    """
    return ScreenplayReader(text, names, cast.copy(), before).read()


def read_command(names: RecordNames, scanner: Scanner) -> Arguments:
    """All of a command that stands on its own line. Raises LineError."""
    values = ValueReader(names, scanner)
    arguments = values.member(Command)
    values.after_title(arguments, inline_fields(arguments.record), whole_line=True)
    scanner.finish()
    return arguments


def read_settings(names: RecordNames, scanner: Scanner, arguments: Arguments) -> None:
    """Adds what follows the “/” on a line of dialogue or a choice. Raises LineError."""
    fields = settings_of(arguments.record)
    if arguments.record is Option:
        scanner.offer(lambda: [Candidate("if ", "Offers the choice only then.")])
        scanner.match(_IF)
    if arguments.record is Say and not _LABEL.match(scanner.text, scanner.at):
        message = "A command needs a line of its own. If the “/” is part of the words, put them in quotes."
        raise LineError(message, scanner.at - 1, len(scanner.text))
    ValueReader(names, scanner).arguments(arguments, fields)
    scanner.finish()


def branch_named(line: TextLine, command: type[Record]) -> str | None:
    """The branch of that command which the line is the heading of."""
    if line.kind is not LineKind.COMMAND or not branches_of(command):
        return None
    words = line.text[line.body :].strip()
    name = fields_by_label(command).get(loosely(words.removesuffix(":")))
    if name not in branches_of(command):
        return None
    found = titles_in(Command).find(words)
    return None if found and found[1] == len(words) else name


class ScreenplayReader:
    """Reads once, and notes the speakers in `cast` as it goes."""

    def __init__(self, text: str, names: RecordNames, cast: Cast, before: Block = ()) -> None:
        self._names, self._cast = names, cast
        self._known = {command: command for command in every_command(before)}
        self._lines = [line_of(each) for each in LINE_BREAK.split(text)]
        self._with_branches = list(filter(branches_of, Command.kinds().values()))
        self._next = 0  # the first line that is not yet taken; never a blank one
        self._last = 0  # the one that was taken last
        self._is_spoilt = False  # the command that is being read has a problem on a line of its own
        self._problems: list[TextProblem] = []
        self._places: list[tuple[ScriptLine, int]] = []
        self._pass_blank_lines()

    def read(self) -> ParseResult:
        script = self._block(-1, ())
        return ParseResult(script, sorted(self._problems, key=lambda each: each.line), dict(self._places))

    def _pass_blank_lines(self) -> None:
        while self._next < len(self._lines) and self._lines[self._next].kind is LineKind.BLANK:
            self._next += 1

    def _ahead(self, deeper_than: int) -> TextLine | None:
        if self._next < len(self._lines) and self._lines[self._next].indent > deeper_than:
            return self._lines[self._next]
        return None

    def _take(self) -> TextLine:
        self._last = self._next
        self._next += 1
        self._pass_blank_lines()
        return self._lines[self._last]

    @contextmanager
    def _noting(self, number: int) -> Iterator[None]:
        """A LineError from the block is a problem of that line, and reading goes on."""
        try:
            yield
        except LineError as error:
            self._problems.append(TextProblem(number, error.start, error.end, str(error), error.missing))
            self._is_spoilt = True

    def _refuse(self, number: int, message: str) -> None:
        line = self._lines[number]
        self._problems.append(TextProblem(number, line.start, len(line.text), message))
        self._is_spoilt = True

    def _block(self, margin: int, path: Path) -> Block:
        """The lines that are indented more than `margin`."""
        was_spoilt, commands = self._is_spoilt, list[Command]()
        while self._ahead(margin):
            place, first = ScriptLine(path, len(commands)), self._next
            self._places.append((place, first))
            places = len(self._places)
            self._is_spoilt = False
            command = self._command(margin, place)
            if command is None:
                del self._places[places:]
                command = Unfinished(text=self._as_typed(first))
            commands.append(command)
        self._is_spoilt = was_spoilt
        return tuple(commands)

    def _as_typed(self, first: int) -> str:
        """From that line to the last one taken, without the indentation that they share."""
        lines = self._lines[first : self._last + 1]
        margin = lines[0].indent
        return "\n".join((" " * (each.indent - margin) + each.text[each.start :]).rstrip() for each in lines)

    def _command(self, margin: int, place: ScriptLine) -> Command | None:
        number, line = self._next, self._take()
        arguments = None
        if len(place.path) > MAX_SCRIPT_DEPTH:
            self._refuse(number, f"This is nested deeper than the limit of {MAX_SCRIPT_DEPTH}.")
            while self._ahead(margin):
                self._take()
        elif line.kind in _DIALOGUE:
            arguments = self._dialogue(number, margin, place)
        elif line.kind is LineKind.COMMAND:
            arguments = self._slashed(number, margin, place)
        elif line.kind is LineKind.NOTE:
            note = [line.words()[0].value, *(words.value for _, words in self._more(margin))]
            arguments = Arguments(Comment, (line.start, len(line.text)), {"note": "\n".join(note)})
        elif line.kind is LineKind.OPTION:
            self._refuse(number, "A choice needs a question above it, or the line “/Choices”.")
            self._block(line.indent, (*place.path, (place.number, "")))
        else:
            self._refuse(
                number, "A line that begins with “|” goes on with the dialogue or the note above it."
            )
        if arguments and not self._is_spoilt:
            with self._noting(number):
                return self._built(arguments, place)
        return None

    def _built(self, arguments: Arguments, place: ScriptLine) -> Command:
        command: Command = arguments.built()
        if (known := self._known.get(command)) and same(known, command):
            command = known
        try:
            return command if place.path else within_depth((command,))[0]
        except ValueError as error:
            raise LineError(f"This cannot be: {error}.", *arguments.span) from None

    def _more(self, margin: int) -> Iterator[tuple[int, Token]]:
        while (line := self._ahead(margin)) and line.kind is LineKind.MORE:
            yield self._next, self._take().words()[0]

    def _dialogue(self, number: int, margin: int, place: ScriptLine) -> Arguments:
        line = self._lines[number]
        arguments = Arguments(Say, (line.start, len(line.text)))
        name, spoken = line.speaker, [number]
        is_only_a_name = line.is_lone_name or line.body == len(line.text)
        if is_only_a_name and (below := self._words_below(margin)):
            name, spoken = name or line.words()[0], below
            if line.is_lone_name and not self._cast.knows(name.text):
                self._refuse(number, f"If {cited(name.text)} speaks, add a colon. If not, put it in quotes.")
        elif name and is_only_a_name and not self._cast.knows(name.value) and self._is_a_list_next(line):
            advice = f"If {cited(name.value)} asks, add the question. If not, put the line in quotes."
            self._refuse(number, advice)
        with self._noting(number):
            speaker = self._speaker(line, name)
            arguments.values |= {"speaker": speaker.name, "portrait": speaker.portrait}
        spoken_at = spoken[-1]
        words, settings = self._lines[spoken_at].words()
        lines = self._texts(self._more(margin))
        if words.text or words.is_quoted:
            lines.insert(0, " ".join(self._texts((each, self._lines[each].words()[0]) for each in spoken)))
        arguments.values["text"] = "\n".join(lines)
        self._options(arguments, line, margin, place)
        if settings is not None:
            with self._noting(spoken_at):
                read_settings(self._names, Scanner(self._lines[spoken_at].text, settings), arguments)
        return arguments

    def _speaker(self, line: TextLine, typed: Token | None) -> CastMember:
        name = self._names.read_text(typed) if typed else ""
        if typed and not typed.is_quoted:
            name = self._cast.spelling(name)
        portrait = self._cast.portraits.get(name)
        if line.portrait is not None:
            scanner = Scanner(line.text, line.portrait)
            portrait = self._names.read(scanner, PORTRAIT, optional=True, owner=name)
            scanner.expect(")")
        self._cast.note(CastMember(name, portrait))
        return CastMember(name, portrait)

    def _is_a_list_next(self, line: TextLine) -> bool:
        ahead = self._ahead(line.indent - 1)
        return bool(ahead and ahead.kind is LineKind.OPTION)

    def _words_below(self, margin: int) -> list[int]:
        """The paragraph under a name that stands alone, as in a film script. It gives the lines' numbers."""
        taken: list[int] = []
        while (line := self._ahead(margin)) and line.kind is LineKind.NARRATION and not line.is_lone_name:
            if taken and (self._next != taken[-1] + 1 or line.indent != self._lines[taken[-1]].indent):
                break
            if _DIRECTION.fullmatch(line.text, line.start):
                self._refuse(
                    self._next, "If this is a direction, delete it. If it is said, put it in quotes."
                )
            taken.append(self._next)
            if self._take().words()[1] is not None:
                break
        return taken

    def _texts(self, pieces: Iterable[tuple[int, Token]]) -> list[str]:
        texts = []
        for number, words in pieces:
            with self._noting(number):
                texts.append(self._names.read_text(words))
        return texts

    def _options(self, arguments: Arguments, question: TextLine, margin: int, place: ScriptLine) -> None:
        """If choices follow the line, it is their question."""
        options: list[Option | None] = []
        first = self._next
        while (line := self._ahead(max(margin, question.indent - 1))) and _is_option_of(line, question):
            options.append(self._option((*place.path, (place.number, str(len(options))))))
        if not options:
            return
        arguments.record, arguments.values["options"] = Choose, tuple(options)
        is_flush = self._lines[first].indent == question.indent
        is_in_doubt = len(options) == 1 and not (options[0] and options[0].script)
        asks = question.kind is LineKind.COMMAND or _QUESTION_MARK.search(arguments.values["text"])
        if is_flush and (question.is_bulleted or is_in_doubt or not asks):
            self._refuse(first, "Indent a choice under its question, and what it leads to under the choice.")

    def _option(self, path: Path) -> Option | None:
        number, line = self._next, self._take()
        script, (words, settings) = self._block(line.indent, path), line.words()
        if line.kind is LineKind.SPEECH:
            advice = "If this is a choice, put its words in quotes. If it is dialogue, delete its bullet."
            self._refuse(number, advice)
            return None
        with self._noting(number):
            values = {"text": self._names.read_text(words), "script": script}
            arguments = Arguments(Option, (line.start, len(line.text)), values)
            if settings is not None:
                read_settings(self._names, Scanner(line.text, settings), arguments)
            option: Option = arguments.built()
            return option
        return None

    def _slashed(self, number: int, margin: int, place: ScriptLine) -> Arguments | None:
        line, arguments = self._lines[number], None
        if any(branch_named(line, each) for each in self._with_branches):
            heading = cited(line.text[line.body :].strip().removesuffix(":"))
            self._refuse(number, f"{heading} must line up with its command, with all between them indented.")
        else:
            with self._noting(number):
                arguments = read_command(self._names, Scanner(line.text, line.body))
        found = titles_in(Command).find(line.text, line.body)
        if found is None:
            if arguments is None:  # it may be meant to have branches
                self._block(line.indent, (*place.path, (place.number, "")))
            return arguments
        arguments = arguments or Arguments(found[0], (line.start, len(line.text)))
        if found[0] is Choose:
            self._options(arguments, line, margin, place)
        self._branches(arguments, line, place)
        return arguments

    def _branches(self, arguments: Arguments, line: TextLine, place: ScriptLine) -> None:
        """What is indented under the command is its first branch. A heading begins any other."""
        branch = next(iter(branches_of(arguments.record)), None)
        while branch:
            block = self._block(line.indent, (*place.path, (place.number, branch)))
            if block:
                arguments.values[branch] = block
            ahead = self._ahead(line.indent - 1)
            branch = branch_named(ahead, arguments.record) if ahead else None
            if branch in arguments.values:
                self._refuse(self._next, f"{cited(heading_of(arguments.record, branch))} is given twice.")
            if branch:
                self._take()


def _is_option_of(line: TextLine, question: TextLine) -> bool:
    """In a list where every line has a bullet, those that name a speaker are dialogue."""
    if line.kind is LineKind.SPEECH:
        return line.is_bulleted and not question.is_bulleted
    return line.kind is LineKind.OPTION
