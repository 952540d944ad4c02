"""Records by their names. Where a name does not tell which is meant, “#” and the id follow it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from editor.screenplay.quoting import ESCAPE, escaped, fits_bare, loosely, meaning_of
from editor.screenplay.scanner import (
    NONE,
    Candidate,
    LineError,
    MissingRecord,
    Scanner,
    Token,
    as_token,
    cited,
    did_you_mean,
)
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.project import TABLES, Project
from engine.model.quests import Quest
from engine.model.references import MENTION, mention

_KINDS = "|".join(Kind)
_NAMED = rf"\{{(?P<kind>{_KINDS}):(?P<name>[^{{}}]+)\}}"  # as in {item: Rusty key}
_IN_BARE_TEXT = re.compile(_NAMED)
_IN_QUOTED_TEXT = re.compile(f"{ESCAPE}|{_NAMED}")
_LIKE_A_MENTION = re.compile(rf"\{{(?=(?:{_KINDS}):)")
_UNFIT_FOR_A_MENTION = re.compile(r'[{}"\\/]')
_THE_PARTY = "The party"
_MOST_LISTED = 3


def _keywords(ref: Ref) -> dict[str, str | None]:
    """What a field takes besides names."""
    words: dict[str, str | None] = {loosely(ref.none_means): None, NONE: None}
    if ref.or_party:
        words[loosely(_THE_PARTY)] = THE_PARTY
    return words


def _noun(ref: Ref) -> str:
    return "portrait" if ref.roles == ("portrait",) else ref.kind.noun


class _NameIndex:
    """The records that suit one kind of field."""

    def __init__(self, project: Project, ref: Ref) -> None:
        self.spellings: dict[str, tuple[str, ...]] = {}
        self._exactly: dict[str, list[str]] = defaultdict(list)
        self._loosely: dict[str, list[str]] = defaultdict(list)
        for key, record in project.all_of(ref.kind).items():
            if not ref.roles or getattr(record, "role", None) in ref.roles:
                self.spellings[key] = _spellings(project, ref.kind, key)
                for name in self.spellings[key]:
                    self._exactly[name].append(key)
                    self._loosely[loosely(name)].append(key)

    def called(self, name: str) -> list[str]:
        return self._exactly.get(name) or self._loosely.get(loosely(name), [])

    def telling_name(self, key: str) -> str | None:
        """A name that no other record has."""
        return next((name for name in self.spellings.get(key, ()) if self.called(name) == [key]), None)


def _spellings(project: Project, kind: Kind, key: str) -> tuple[str, ...]:
    """The best first. What is on a map can be named with its map or without."""
    name = project.all_of(kind)[key].label
    if kind in TABLES:
        return (name,)
    with_map = project.name_of(kind, key).replace(" › ", " > ")
    return (with_map, name) if kind is Kind.MARKER else (name, with_map)


class RecordNames:
    """For one version of a project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._indexes: dict[tuple[Kind, tuple[str, ...]], _NameIndex] = {}

    def quest(self, key: str) -> Quest | None:
        """For the names of its stages."""
        return self._project.quests.get(key)

    def _index(self, ref: Ref) -> _NameIndex:
        key = ref.kind, ref.roles
        if key not in self._indexes:
            self._indexes[key] = _NameIndex(self._project, ref)
        return self._indexes[key]

    def write(self, ref: Ref, target: str | None) -> str:
        """Any value of a reference field, also one that dangles."""
        if target is None:
            return NONE if as_token(ref.none_means) != ref.none_means else ref.none_means
        if target == THE_PARTY and ref.or_party:
            return _THE_PARTY
        if not target:
            return '""'
        if name := self._index(ref).telling_name(target):
            return as_token(name, "#" in name or loosely(name) in _keywords(ref))
        if record := self._project.all_of(ref.kind).get(target):
            return f"{as_token(record.label, '#' in record.label)} #{target}"
        return f"#{as_token(target)}"

    def read(self, scanner: Scanner, ref: Ref, optional: bool, owner: str = "") -> str | None:
        """The reverse of `write`. The name may leave out its `owner`, as “sad” does for “Elder sad”."""
        scanner.offer(lambda: self.candidates(ref, optional))
        name = scanner.token(is_name=True)
        if scanner.take("#"):
            return self._by_id(ref, name, scanner.token())
        if not name.is_quoted and loosely(name.text) in _keywords(ref):
            meant = _keywords(ref)[loosely(name.text)]
            if meant or optional:
                return meant
        if not name.text:
            return ""
        if owner and not self._index(ref).called(name.value):
            owned = self._index(ref).called(f"{owner} {name.value}")
            if len(owned) == 1:
                return owned[0]
        return self._by_name(ref, name)

    def _by_id(self, ref: Ref, name: Token, key: Token) -> str:
        record = self._project.all_of(ref.kind).get(key.value)
        if name.text and not (record and loosely(name.value) == loosely(record.label)):
            message = f"{cited('#' + key.value)} is not {cited(name.value)}. Delete it to choose by name."
            raise LineError(message, name.start, key.end)
        return key.value

    def _by_name(self, ref: Ref, name: Token) -> str:
        index = self._index(ref)
        found = index.called(name.value)
        if len(found) == 1:
            return found[0]
        if found:
            ways = ", or ".join(self.write(ref, key) for key in sorted(found)[:_MOST_LISTED])
            raise name.error(f"More than one {_noun(ref)} is called {cited(name.value)}. Write {ways}.")
        advice = did_you_mean(name.value, (each for names in index.spellings.values() for each in names))
        message = f"There is no {_noun(ref)} called {cited(name.value)}.{advice}"
        raise name.error(message, MissingRecord(ref, name.value))

    def candidates(self, ref: Ref, optional: bool) -> Iterator[Candidate]:
        if ref.or_party:
            yield Candidate(_THE_PARTY)
        names = (self.write(ref, key) for key in self._index(ref).spellings)
        yield from (Candidate(name, _noun(ref)) for name in sorted(names, key=loosely))
        if optional:
            yield Candidate(self.write(ref, None))

    def mentions(self, kind: Kind) -> list[str]:
        """How a text can name each record of a kind."""
        return sorted((self._mention(kind, key) for key in self._project.all_of(kind)), key=loosely)

    def _mention(self, kind: Kind, target: str) -> str:
        name = self._index(Ref(kind)).telling_name(target)
        if name and fits_bare(name) and not _UNFIT_FOR_A_MENTION.search(name):
            return f"{{{kind}: {name}}}"
        return mention(kind, target)

    def bare_text(self, text: str) -> str | None:
        """Dialogue with names for its mentions. None if it needs quotes for that."""
        if not fits_bare(text) or _LIKE_A_MENTION.search(MENTION.sub("{}", text)):
            return None
        return MENTION.sub(lambda found: self._mention(Kind(found[1]), found[2]), text)

    def quoted_text(self, text: str) -> str:
        """Any dialogue, with names for its mentions."""
        pieces, done = [], 0
        for found in MENTION.finditer(text):
            pieces += [_literal(text[done : found.start()]), self._mention(Kind(found[1]), found[2])]
            done = found.end()
        return f'"{"".join(pieces)}{_literal(text[done:])}"'

    def read_text(self, token: Token) -> str:
        """The reverse of both."""

        def stored(found: re.Match[str]) -> str:
            if not found["kind"]:
                return meaning_of(found)
            if MENTION.fullmatch(found[0]):
                return found[0]
            start, kind = token.start + token.is_quoted + found.start(), Kind(found["kind"])
            name = Token(found["name"].strip(), start, start + len(found[0]))
            return mention(kind, self._by_name(Ref(kind), name))

        return (_IN_QUOTED_TEXT if token.is_quoted else _IN_BARE_TEXT).sub(stored, token.text)


def _literal(text: str) -> str:
    return _LIKE_A_MENTION.sub(r"\\{", escaped(text))
