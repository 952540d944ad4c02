"""What could be typed next. The reader itself says so, by noting what it would take at each place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from editor.analysis.text_codes import ALL_CODES
from editor.screenplay.cast import PORTRAIT, Cast
from editor.screenplay.lines import INDENT, LineKind, TextLine, line_of
from editor.screenplay.names import RecordNames
from editor.screenplay.quoting import loosely
from editor.screenplay.reader import ScreenplayReader, branch_named, read_command, read_settings
from editor.screenplay.scanner import Candidate, LineError, Scanner
from editor.screenplay.value_reader import Arguments
from editor.screenplay.vocabulary import branches_of, heading_of, titles_in
from editor.screenplay.writer import speaker_as_written
from engine.commands.dialogue import Choose, Option
from engine.model.fields import Kind
from engine.model.markup import COLOURS
from engine.model.scripts import Command
from engine.model.tagged import Tagged
from engine.state.voice import VALUES

_MENTIONED = (Kind.VARIABLE, Kind.CHARACTER, Kind.ITEM, Kind.MAP)
_OPEN_MENTION = re.compile(r"\{[^{}]*$")
_OPEN_COLOUR = re.compile(r"\[(?:/[a-z]+|[a-z]*)$")
_ENDS = {code.closing: code for code in ALL_CODES if code.closing}
_WITH_ICONS = (Kind.ITEM, Kind.ABILITY, Kind.STATUS, Kind.PICTURE)
_OPEN_PORTRAIT = re.compile(r"\(([^()]*)$")
_MOST_OFFERED = 100


class Completion(NamedTuple):
    """`text` takes the place of all from the column `start` to the cursor."""

    start: int
    text: str
    detail: str


def completions(above: Sequence[str], typed: str, names: RecordNames, cast: Cast) -> list[Completion]:
    """The best first. `typed` is a line as far as the cursor, under the lines `above`."""
    line = line_of(typed)
    ranked = []
    for start, candidate in _candidates(above, line, names, cast):
        only_by_its_start = line.kind is LineKind.NARRATION and start == line.start
        rank = _rank(typed[start:], candidate)
        if rank is not None and not (rank > 1 and only_by_its_start):
            ranked.append((rank, Completion(start, candidate.text, candidate.detail)))
    ranked.sort(key=lambda each: (each[0], each[1].text.endswith(": ")))
    return list(dict.fromkeys(completion for _, completion in ranked))[:_MOST_OFFERED]


def _rank(typed: str, candidate: Candidate) -> int | None:
    """None if it does not fit, or if it is typed already and something follows."""
    wanted, text = loosely(typed), loosely(candidate.text)
    if wanted == text:
        return None if typed[-1:].isspace() else 0
    if text.startswith((wanted, f'"{wanted}')):
        return 1
    for rank, known in ((2, text), (3, f"{text} {candidate.also}")):
        starts = re.findall(r"[\w']+", known)
        words = wanted.lstrip('{"').split()
        if words and all(any(each.startswith(word) for each in starts) for word in words):
            return rank
    return None


def _candidates(
    above: Sequence[str], line: TextLine, names: RecordNames, cast: Cast
) -> Iterator[tuple[int, Candidate]]:
    if line.kind is LineKind.NOTE:
        return
    found = _OPEN_MENTION.search(line.text)
    if found and line.text[: found.start()].endswith("[icon "):
        yield from (
            (found.start(), Candidate(f"{each}]")) for kind in _WITH_ICONS for each in names.mentions(kind)
        )
    elif found:
        yield from ((found.start(), Candidate(f"{{{value}}}")) for value in VALUES)
        yield from ((found.start(), Candidate(each)) for kind in _MENTIONED for each in names.mentions(kind))
    elif line.kind is LineKind.COMMAND:
        yield from ((line.body, heading) for heading in _headings(above, line))
        scanner = Scanner(line.text, line.body)
        with suppress(LineError):
            read_command(names, scanner)
        yield from _offered(scanner)
    elif (settings := _settings_column(line)) is not None:
        scanner = Scanner(line.text, settings)
        with suppress(LineError):
            read_settings(
                names, scanner, Arguments(Option if line.kind is LineKind.OPTION else Choose, (0, 0))
            )
        yield from _offered(scanner)
    elif found := _OPEN_COLOUR.search(line.text):
        yield from ((found.start(), Candidate(f"[{name}]", "colour")) for name in COLOURS)
        yield from ((found.start(), Candidate(code.opening, code.title)) for code in ALL_CODES)
        yield from ((found.start(), Candidate(code.closing, "end")) for code in _ENDS.values())
        yield found.start(), Candidate("[icon {", "An icon")
    elif line.kind in (LineKind.BLANK, LineKind.NARRATION):
        yield from _cues(above, line, names, cast)


def _settings_column(line: TextLine) -> int | None:
    return None if line.kind is LineKind.BLANK else line.words()[1]


def _offered(scanner: Scanner) -> Iterator[tuple[int, Candidate]]:
    for start, candidates in scanner.offers:
        if "," not in scanner.text[start:] or scanner.text[start] == '"':
            yield from ((start, candidate) for candidate in candidates())


def _cues(
    above: Sequence[str], line: TextLine, names: RecordNames, cast: Cast
) -> Iterator[tuple[int, Candidate]]:
    """Speakers, or after a speaker's name and a bracket, portraits."""
    if len(line.text.split()) > 6:
        return
    cast = cast.copy()
    ScreenplayReader("\n".join(above), names, cast).read()
    found = _OPEN_PORTRAIT.search(line.text)
    if found and line_of(line.text + "):").kind is LineKind.SPEECH:
        for portrait in names.candidates(PORTRAIT, optional=True):
            yield found.start(1), portrait._replace(text=f"{portrait.text}): ")
    else:
        for name in reversed(cast.portraits):
            yield line.start, Candidate(f"{speaker_as_written(name, names, cast)}: ", "speaker")


def _command_of(line: TextLine) -> type[Tagged] | None:
    found = titles_in(Command).find(line.text, line.body) if line.kind is LineKind.COMMAND else None
    return found[0] if found else None


def _owners_of(line: TextLine) -> list[type[Command]]:
    """The commands that have a branch of which the line is the heading."""
    return [each for each in Command.kinds().values() if branch_named(line, each)]


def _open_commands(above: Sequence[str], line: TextLine) -> Iterator[tuple[TextLine, type[Tagged]]]:
    """Those whose branches the line is in or directly follows, the innermost first."""
    limit = line.indent
    for other in map(line_of, reversed(above)):
        if other.kind is LineKind.BLANK or other.indent > limit:
            continue
        if branch := next((branch_named(other, each) for each in _owners_of(other)), None):
            is_last = all(branches_of(each)[-1] == branch for each in _owners_of(other))
            limit = other.indent - is_last
            continue
        limit = other.indent - 1
        if command := _command_of(other):
            yield other, command


def _headings(above: Sequence[str], line: TextLine) -> Iterator[Candidate]:
    for _, command in _open_commands(above, line):
        for number, branch in enumerate(branches_of(command)):
            if number or command.model_fields[branch].title:
                yield Candidate(f"{heading_of(command, branch)}:", command.title, "else")


def margin_after(typed: str) -> int:
    """How far the next line is indented. It steps in after a choice, a heading or a command with branches."""
    line = line_of(typed)
    command = _command_of(line)
    opens = line.kind is LineKind.OPTION or bool(_owners_of(line)) or command is Choose
    return line.indent + len(INDENT) * (opens or bool(command and branches_of(command)))


def due_margin(above: Sequence[str], typed: str) -> int | None:
    """A choice steps in under its question, and a heading out to its command. None for other lines."""
    line = line_of(typed)
    if typed.lstrip() == "- " and above:
        question = line_of(above[-1])
        is_dialogue = question.kind in (LineKind.SPEECH, LineKind.NARRATION, LineKind.MORE)
        return line.indent + len(INDENT) if is_dialogue and question.indent == line.indent else None
    if not _owners_of(line):
        return None
    for other, command in _open_commands(above, line):
        if branch_named(line, command):
            return other.indent
    return None
