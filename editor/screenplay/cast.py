"""Who speaks in a conversation, and with which portrait."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from editor.document.edits.script_edits import Block, ScriptLine, command_at, places_in
from editor.screenplay.quoting import loosely
from engine.model.fields import Kind, Ref
from engine.model.project import Project
from engine.model.references import mention
from engine.model.scripts import Command, every_command

PORTRAIT = Ref(Kind.PICTURE, none_means="none", roles=("portrait",))
_WORD = re.compile(r"\w(?=['\u2019]\w\w)|\w[\w'\u2019]*")  # “O'Brien” is two, and “King's” is one


class CastMember(NamedTuple):
    name: str
    portrait: str | None


def speaker_of(command: Command | None) -> CastMember | None:
    """If it is a command that shows a name and a portrait."""
    fields: dict[str, Any] = vars(command) if command else {}
    if isinstance(fields.get("speaker"), str) and isinstance(fields.get("portrait", 0), str | None):
        return CastMember(fields["speaker"], fields["portrait"])
    return None


def speakers_in(script: Block) -> list[CastMember]:
    """Each once, in the order in which they first speak."""
    return list(dict.fromkeys(filter(None, map(speaker_of, every_command(script)))))


def speakers_above(script: Block, line: ScriptLine) -> list[CastMember]:
    """One for each line of dialogue above a place in a script."""
    above = []
    for place in places_in(script):
        if place == line:
            break
        if speaker := speaker_of(command_at(script, place)):
            above.append(speaker)
    return above


def other_speakers(script: Block, line: ScriptLine) -> list[CastMember]:
    """Who else could say that line, the latest first. Nobody if it is no line of dialogue."""
    own = speaker_of(command_at(script, line))
    if own is None:
        return []
    everyone = dict.fromkeys((*reversed(speakers_above(script, line)), *speakers_in(script)))
    return [each for each in everyone if each != own]


def is_in_capitals(name: str) -> bool:
    return name.isupper() and sum(map(str.isupper, name)) > 1


class Cast:
    """Each speaker's latest portrait."""

    def __init__(self, speakers: Iterable[CastMember] = ()) -> None:
        self.portraits: dict[str, str | None] = {}
        self._spellings: dict[str, str] = {}
        for speaker in speakers:
            self.note(speaker)

    @classmethod
    def around(cls, project: Project, source: str, script: Block, but: Command | None = None) -> "Cast":
        """As a script begins: its own speakers, over those of its event, its map and the database.

        The command `but` is passed over.
        """
        faces = [each for each in project.pictures.values() if each.role in PORTRAIT.roles]
        speakers = [CastMember(face.name, face.id) for face in faces]
        for each in project.characters.values():
            speakers.append(CastMember(mention(Kind.CHARACTER, each.id), each.portrait))
            speakers.append(CastMember(each.name, each.portrait))
        holders: list[Any] = [*project.events.values(), *project.troops.values()]
        if found := project.find_placement(source) or project.find_cell_event(source):
            holders += [*found[0].events, *found[0].actors, found[1]]
        for each_script in (*(page.script for holder in holders for page in holder.pages), script):
            others = (command for command in every_command(each_script) if command is not but)
            speakers += reversed(list(filter(None, map(speaker_of, others))))
        return cls(speakers)

    @classmethod
    def at(
        cls, project: Project, source: str, script: Block, line: ScriptLine, but: Command | None = None
    ) -> "Cast":
        """As it is by that line of the script."""
        cast = cls.around(project, source, script, but)
        for speaker in speakers_above(script, line):
            cast.note(speaker)
        return cast

    def copy(self) -> "Cast":
        copy = Cast()
        copy.portraits, copy._spellings = dict(self.portraits), dict(self._spellings)
        return copy

    def note(self, speaker: CastMember) -> None:
        """Lines without a name are nobody's, and hand on no portrait."""
        if speaker.name:
            self.portraits[speaker.name] = speaker.portrait
            self._spellings[loosely(speaker.name)] = speaker.name

    def knows(self, name: str) -> bool:
        return loosely(name) in self._spellings

    def spelling(self, typed: str) -> str:
        """“ELDER” is “Elder”, unless there is a speaker who is written so."""
        if not typed or typed in self.portraits:
            return typed
        if self.knows(typed):
            return self._spellings[loosely(typed)]
        if is_in_capitals(typed):
            return _WORD.sub(_capitalised, typed)
        return typed


def _capitalised(word: re.Match[str]) -> str:
    """“R2D2” and the number of “LOUIS XIV” stay."""
    is_a_number = re.search(r"\d", word[0]) or (word.start() and re.fullmatch("[IVX]+", word[0]))
    return word[0] if is_a_number else word[0].capitalize()
