"""All that players read, under the contexts by which the game looks it up, and how far it is translated."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from editor.analysis.finding.hits import Trail
from editor.analysis.finding.places import Place, place_in
from editor.analysis.rewording import reworded
from editor.document.edits.record_edits import KINDS, by_name
from engine.model.fields import Hint, Kind
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.frozen import Record, as_tuple
from engine.model.ids import Named
from engine.model.languages import SETTINGS_CONTEXT, Language, Translation
from engine.model.maps import Map
from engine.model.markup import CODE, without_markup
from engine.model.objects import MapObject
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.references import MENTION
from engine.model.scripts import Command
from engine.model.shapes import Shape, shapes, title_of
from engine.model.terms import Terms

# A prefab speaks only once it is stamped.
_SILENT = (Kind.PREFAB, Kind.LANGUAGE, Kind.TILESET, *FOR_TESTING)


class AuthoredText(NamedTuple):
    context: str
    source: str
    trail: Trail  # down to the record that holds it
    field: str

    @property
    def is_name(self) -> bool:
        return self.field == "name" and isinstance(self.trail[-1], Named)


class TextUse(NamedTuple):
    place: Place
    what: str  # such as "description" or "choice"
    speaker: str = ""


class PlayerText(NamedTuple):
    """The same words in one event are one text, as the game cannot tell them apart."""

    context: str
    source: str
    spots: tuple[TextUse, ...]
    is_name: bool = False  # of a record


class TranslationStatus(StrEnum):
    TRANSLATED = "translated"
    STALE = "stale"  # its original has changed, or a translator doubts it; players see the original
    UNTRANSLATED = "untranslated"


class TranslatedLine(NamedTuple):
    text: PlayerText
    standing: TranslationStatus
    translation: str = ""
    previous: str | None = None  # the original that a stale translation was made from
    borrowed: bool = False  # the translation is that of the same words elsewhere


def player_texts(project: Project) -> list[PlayerText]:
    """Table by table, and within an event from top to bottom."""
    roots: list[Record] = [project.settings]
    for kind in (kind for kind in TABLES if kind not in _SILENT):
        roots += sorted(project.all_of(kind).values(), key=by_name)
    spots: dict[tuple[str, str], list[TextUse]] = defaultdict(list)
    names = set()
    for root in roots:
        for written in written_in(root):
            spots[written.context, written.source].append(_spot(written))
            if written.is_name:
                names.add((written.context, written.source))
    # Dialogue can insert the name of anything, also of what players otherwise never see named.
    mentions = [found for _, source in spots for found in MENTION.findall(without_markup(source))]
    for kind, key in ((Kind(kind), key) for kind, key in mentions):
        if kind is not Kind.VARIABLE and (record := project.all_of(kind).get(key)):
            spots.setdefault((key, record.name), [TextUse(place_in((record,)), f"{kind.noun}'s name")])
            names.add((key, record.name))
    worded = (key for key in spots if MENTION.sub("", CODE.sub("", _but_formulas(key[1]))).strip())
    return [PlayerText(*key, tuple(spots[key]), key in names) for key in worded]


def _but_formulas(text: str) -> str:
    """One that has words in quotes stays, since those are to be translated."""
    return (
        FORMULA_IN_TEXT.sub(lambda found: found[0] if '"' in found[0] else "", text) if "{=" in text else text
    )


def written_in(record: Record, context: str = SETTINGS_CONTEXT, trail: Trail = ()) -> list[AuthoredText]:
    """Every text within it that players read."""
    found: list[AuthoredText] = []
    _gather_texts(record, context, trail, found)
    return found


def _gather_texts(record: Record, context: str, trail: Trail, found: list[AuthoredText]) -> None:
    if isinstance(record, MapObject) and not _is_read_by_players(record, trail):
        return
    trail += (record,)
    if isinstance(record, Named):
        context = record.id
        if record.name_is_shown:
            found.append(AuthoredText(context, record.name, trail, "name"))
    values = record.__dict__
    for name, shape, worded in _fields_with_text(type(record)):
        value = values[name]
        if not value or not shape.applies_to(record):
            continue
        for part in as_tuple(value):
            if not worded:
                _gather_texts(part, context, trail, found)
            elif part:
                found.append(AuthoredText(context, part, trail, name))


def _is_read_by_players(thing: MapObject, trail: Trail) -> bool:
    """A text on a layer that the game does not draw is a note."""
    if not (thing.shape == "text" and thing.visible and trail and isinstance(game_map := trail[-1], Map)):
        return False
    layer = game_map.in_effect.get(thing.layer or "")
    return layer is not None and layer.in_game


@cache
def _fields_with_text(record: type[Record]) -> list[tuple[str, Shape, bool]]:
    """And whether each is text itself, or else holds records."""
    found = []
    for name, shape in shapes(record).items():
        inner = shape.item or shape
        holds_records = inner.is_a(Record) and shape.key is None
        if holds_records or any(map(inner.hinted, (Hint.DIALOGUE, Hint.WORDS, Hint.LINES))):
            found.append((name, shape, not inner.is_a(Record)))
    return found


def _spot(written: AuthoredText) -> TextUse:
    _, _, trail, field = written
    record = trail[-1]
    if written.is_name:
        noun = KINDS[type(record)].noun if type(record) in KINDS else "own"
        return TextUse(place_in(trail), f"{noun}'s name")
    speaker = getattr(record, "speaker", "") if shapes(type(record))[field].hinted(Hint.DIALOGUE) else ""
    return TextUse(place_in(trail), _what(trail, field), speaker)


def _what(trail: tuple[Record, ...], field: str) -> str:
    title = title_of(type(trail[-1]), field).lower()
    if isinstance(trail[-1], Terms):
        return f"the term for “{title}”"
    in_a_command = len(trail) > 1 and isinstance(trail[-2], Command) and not isinstance(trail[-1], Command)
    return type(trail[-1]).__name__.lower() if in_a_command else title


def standings(texts: Sequence[PlayerText], language: Language) -> list[TranslatedLine]:
    """For each text, by what players of the language see."""
    known = {(line.context, line.source): line for line in language.lines if line.text}
    seen = {(t.context, t.source): language.find(t.context, t.source, t.is_name) for t in texts}
    waiting: dict[str, list[str]] = defaultdict(list)
    for (context, source), translation in seen.items():
        if translation is None:
            waiting[context].append(source)
    left_over: dict[str, list[str]] = defaultdict(list)
    for context, source in known:
        if (context, source) not in seen:
            left_over[context].append(source)
    earlier = {context: reworded(waiting[context], old) for context, old in left_over.items()}

    def line_for(text: PlayerText) -> TranslatedLine:
        key = text.context, text.source
        if translation := seen[key]:
            return TranslatedLine(text, TranslationStatus.TRANSLATED, translation, borrowed=key not in known)
        previous = earlier.get(text.context, {}).get(text.source)
        if doubted := known.get(key) or known.get((text.context, previous or text.source)):
            return TranslatedLine(text, TranslationStatus.STALE, doubted.text, previous)
        return TranslatedLine(text, TranslationStatus.UNTRANSLATED)

    return [line_for(text) for text in texts]


def abandoned(lines: Sequence[TranslatedLine], language: Language) -> list[Translation]:
    """Translations of words that the game no longer has, and that no new wording follows."""
    sources = {line.text.source for line in lines}
    followed = {(line.text.context, line.previous) for line in lines}
    return [t for t in language.lines if t.source not in sources and (t.context, t.source) not in followed]
