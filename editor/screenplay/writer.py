"""From commands to a screenplay. Dialogue, choices and notes have short forms of their own."""

from editor.document.edits.script_edits import Block
from editor.screenplay.cast import PORTRAIT, Cast, CastMember
from editor.screenplay.lines import INDENT, LINE_BREAK, LineKind, line_of
from editor.screenplay.names import RecordNames
from editor.screenplay.quoting import fits_bare, quoted
from editor.screenplay.reader import ScreenplayReader, settings_of
from editor.screenplay.value_writer import ValueWriter
from editor.screenplay.vocabulary import branches_of, heading_of, inline_fields
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import Comment, Unfinished
from engine.model.scripts import Command


def write_screenplay(script: Block, names: RecordNames, cast: Cast) -> str:
    """`read_screenplay` gives an equal script for it, with the same names and cast."""
    writer = _ScreenplayWriter(names, cast.copy())
    writer.block(script, "")
    return "\n".join(writer.lines)


def speaker_as_written(name: str, names: RecordNames, cast: Cast) -> str:
    """In quotes if it would otherwise be read as another name, or as none."""
    bare = names.bare_text(name)
    if bare and cast.spelling(name) == name:
        lines = line_of(f"{bare}: x"), line_of(f"{bare} (x): x")
        if all(line.speaker == (bare, 0, len(bare), False) for line in lines):
            return bare
    return names.quoted_text(name)


def _reads_as(lead: str, words: str, kind: LineKind) -> bool:
    """Whether these words, without quotes, are all of such a line and mean only themselves."""
    line = line_of(lead + words)
    token = line.words()[0]
    is_whole = token.text == words and not token.is_quoted
    return line.kind is kind and is_whole and not line.is_lone_name


class _ScreenplayWriter:
    def __init__(self, names: RecordNames, cast: Cast) -> None:
        self._names, self._cast = names, cast
        self._values = ValueWriter(names)
        self._have_spoken: set[str] = set()
        self.lines: list[str] = []

    def block(self, script: Block, margin: str) -> None:
        for command in script:
            if type(command) is Say:
                self._dialogue(command, margin)
            elif type(command) is Choose:
                self._choices(command, margin)
            elif type(command) is Comment:
                self._note(command.note, margin)
            elif type(command) is Unfinished and command.text.strip():
                self.lines += [margin + line for line in LINE_BREAK.split(command.text)]
                ScreenplayReader(command.text, self._names, self._cast).read()  # for its portraits
            else:
                self._slashed(command, margin)

    def _slashed(self, command: Command, margin: str) -> None:
        command_class = type(command)
        self.lines.append(f"{margin}/{self._values.member(command, Command, inline_fields(command_class))}")
        for number, branch in enumerate(branches_of(command_class)):
            block = getattr(command, branch)
            if block and (number or command_class.model_fields[branch].title):
                self.lines.append(f"{margin}/{heading_of(command_class, branch)}:")
            self.block(block, margin + INDENT)

    def _note(self, note: str, margin: str) -> None:
        lead, kind = "// ", LineKind.NOTE
        for words in note.split("\n"):
            is_plain = not words or (fits_bare(words) and _reads_as(lead, words, kind))
            self.lines.append(f"{margin}{lead}{words if is_plain else quoted(words)}".rstrip())
            lead, kind = "| ", LineKind.MORE

    def _words(self, lead: str, text: str, kind: LineKind, settings: str = "") -> str:
        bare = self._names.bare_text(text)
        if bare is None or not _reads_as(lead, bare, kind) or (settings and not _keeps(lead, bare, settings)):
            return f"{lead}{self._names.quoted_text(text)}{settings}"
        return f"{lead}{bare}{settings}"

    def _dialogue(self, command: Say | Choose, margin: str) -> None:
        first, *more = command.text.split("\n")
        cue = self._cue(CastMember(command.speaker, command.portrait))
        changed = self._values.arguments(command, settings_of(type(command)), labelled=True)
        settings = f" /{', '.join(changed)}" if changed else ""
        kind = LineKind.SPEECH if cue else LineKind.NARRATION
        self.lines.append(margin + self._words(cue, first, kind, settings))
        self.lines += [margin + (self._words("| ", each, LineKind.MORE) if each else "|") for each in more]

    def _cue(self, speaker: CastMember) -> str:
        """A portrait is named where a speaker first has it."""
        name = speaker_as_written(speaker.name, self._names, self._cast) if speaker.name else ""
        is_new = speaker.name not in self._have_spoken and speaker.portrait is not None
        if is_new or speaker.portrait != self._cast.portraits.get(speaker.name):
            name = f"{name} ({self._names.write(PORTRAIT, speaker.portrait)})".lstrip()
        self._have_spoken.add(speaker.name)
        self._cast.note(speaker)
        return name and f"{name}: "

    def _choices(self, command: Choose, margin: str) -> None:
        if command.text or command.speaker or command.portrait is not None:
            self._dialogue(command, margin)
        else:
            fields = [name for name in inline_fields(Choose) if name != "options"]
            self.lines.append(f"{margin}/{self._values.member(command, Command, fields)}")
        for option in command.options:
            fields = settings_of(Option)
            changed = self._values.arguments(option, fields)
            settings = f" /{'if ' if option.condition else ''}{', '.join(changed)}" if changed else ""
            self.lines.append(margin + INDENT + self._words("- ", option.text, LineKind.OPTION, settings))
            self.block(option.script, margin + 2 * INDENT)


def _keeps(lead: str, words: str, settings: str) -> bool:
    """Whether the words are still read as they are with settings after them."""
    alone, followed = line_of(lead + words), line_of(lead + words + settings)
    return alone.kind is followed.kind and alone.words()[0] == followed.words()[0]
