"""`text-overflow`: text that is too long for its room in some language, so that the game scrolls it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from editor.analysis.checks.problem import Problem, fingerprint, quoted, warning
from editor.analysis.checks.survey import Key, RecordFacts, Survey
from editor.analysis.texts import AuthoredText
from engine.commands.dialogue import Option
from engine.commands.effects import Trades
from engine.commands.endings import Ending
from engine.model.ability_types import AbilityType
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.font import text_width, wrap
from engine.model.items import Ability, Item, Role
from engine.model.languages import Language
from engine.model.media import Font
from engine.model.menu_entries import PartyMenuEntry, TitleEntry
from engine.model.project import Project
from engine.model.scripts import Command
from engine.model.settings import Settings
from engine.model.statistics import STATISTICS
from engine.model.terms import Terms
from engine.model.typesetting import ICON_ROOM
from engine.rules.entities.population import parties_alone
from engine.scene import dialogue, menus
from engine.scene.battle import BATTLE_LIST, MESSAGE
from engine.scene.battle_panel import NAME_ROOM, ORDER_TERMS, PANEL, WIDEST_ORDERS, most_name_room
from engine.state.fighters import troop_as_fighters
from engine.state.transaction import Transaction
from engine.state.voice import LINE_WIDTH, Voice

_PARTY_MENU = (
    "items",
    "abilities",
    "equipment",
    "status",
    "formation",
    "save",
    "language",
    "options",
    "to_title",
)
_CHOICES = ("new_game", "load", "quit", "yes", "no", "buy", "sell", "leave")
_TABS = ("all_items", "supplies", "key_items", "weapons", "armours")
_FIGHTERS = (Kind.CHARACTER, Kind.ENEMY)
_OF_ANYONE = "attacks defends cannot_act hurt hurt_badly unharmed unaffected missed healed restored falls"
# The messages of a battle, each with the kinds of record that its {name} and its {thing} can be.
_MESSAGES: dict[str, tuple[tuple[Kind, ...], tuple[Kind, ...]]] = {
    **dict.fromkeys(("fled", "caught", "won", "lost", "first_strike", "ambush"), ((), ())),
    **dict.fromkeys(_OF_ANYONE.split(), (_FIGHTERS, ())),
    **dict.fromkeys(("appears", "appear"), ((Kind.ENEMY,), ())),
    **dict.fromkeys(("afflicted", "cured"), (_FIGHTERS, (Kind.STATUS,))),
    **dict.fromkeys(("evades", "counters", "reflects", "covers", "escapes"), (_FIGHTERS, ())),
    "uses": (_FIGHTERS, (Kind.ABILITY, Kind.ITEM)),
    "found": ((), (Kind.ITEM,)),
    "levelled": ((Kind.CHARACTER,), ()),
    "learns": ((Kind.CHARACTER,), (Kind.ABILITY,)),
}
# Labels that stand beside a figure, each with where, the width of both, and a figure that is usual there.
_LABELS = {
    **dict.fromkeys(("hp", "mp"), ("on a member's card", menus.CARD_GAUGE_WIDTH, "99/99")),
    **dict.fromkeys((*STATISTICS, "owned"), ("beside its figure", menus.FACTS_ROOM, "99 > 99")),
    **dict.fromkeys(("experience", "next_level"), ("on the status page", menus.SHEET_ROOM, "9999")),
}
_AMOUNT = 999  # stands for any number in a message


class _Room(NamedTuple):
    where: str
    width: int
    lines: int = 1


_END_HEADING = _Room("as a heading", menus.END_HEADING_ROOM // 2)
_AMONG_ORDERS = _Room("among the orders in battle", menus.entry_room(WIDEST_ORDERS))
_TAB = _Room("as a tab of the bag", menus.TAB_ROOM)
_CHOICE = _Room("as a choice", menus.entry_room(dialogue.BOX.width))


@dataclass(frozen=True)
class _Setting:
    """Equal for as long as the same texts would be cut."""

    project: Project = field(compare=False)
    in_play: Iterable[Key] = field(compare=False)  # only messages need it, and those are measured each time
    has_battles: bool
    sold: set[str]
    lettering: object
    has_faces: bool
    has_resources: bool

    @cached_property
    def voices(self) -> list[tuple[Language | None, Voice]]:
        project, state = self.project, parties_alone(self.project)
        return [
            (project.languages.get(key or ""), Voice(Transaction(project, replace(state, language=key)), 0))
            for key in (None, *sorted(project.languages))
        ]

    @cached_property
    def widest(self) -> dict[tuple[Voice, Kind], str]:
        """Of the names that a battle can mention, in each language."""
        project, names = self.project, defaultdict[tuple[Voice, Kind], list[str]](list)
        for _, voice in self.voices:
            for kind, key in self.in_play:
                if kind is Kind.TROOP:  # which tells enemies of a kind apart by a letter
                    foes = troop_as_fighters(project, voice, project.troops[key])
                    names[voice, Kind.ENEMY] += [foe.name for foe in foes]
                elif kind and kind in (Kind.CHARACTER, Kind.STATUS, Kind.ABILITY, Kind.ITEM):
                    names[voice, kind].append(voice.name(project.all_of(kind)[key]))
        return {(voice, kind): _widest(found, voice) for (voice, kind), found in names.items()}


def _widest(names: Iterable[str], voice: Voice) -> str:
    return max(names, key=lambda name: text_width(name, voice.font), default="")


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    sold = {key for shop in survey.effects(Trades) for key in shop.goods}
    lettering = project.settings, project.fonts, project.languages
    has_faces = any(each.portrait for each in project.characters.values())
    has_resources = any(each.role == "resource" for each in project.statistics.values())
    has_battles = bool(survey.played(Kind.TROOP))
    setting = _Setting(project, survey.in_play, has_battles, sold, lettering, has_faces, has_resources)
    yield from survey.each(_fixed, setting)
    for text in survey.each(_varying):
        yield from _cut(text, setting)


def _unpaged(facts: RecordFacts) -> Iterator[AuthoredText]:
    return (text for text in facts.texts if text.field != "text" or isinstance(text.trail[-1], Option))


def _fixed(facts: RecordFacts, setting: _Setting) -> Iterator[Problem]:
    for text in _unpaged(facts):
        if not _varies(text):
            yield from _cut(text, setting)


def _varying(facts: RecordFacts) -> Iterator[AuthoredText]:
    """They insert names from elsewhere, so they are measured anew each time."""
    return (text for text in _unpaged(facts) if _varies(text))


def _varies(text: AuthoredText) -> bool:
    return "{" in text.source or "[member " in text.source


def _cut(text: AuthoredText, setting: _Setting) -> Iterator[Problem]:
    seen = set()
    for language, voice in setting.voices:
        if (room := _room(text, setting, voice)) is None:
            return
        shown = _shown(text, setting, voice)
        if (shown, voice.font) not in seen and not _fits(shown, room, voice.font):
            seen.add((shown, voice.font))
            cause = f"{quoted(shown)}{f' in {language.label}' if language else ''} does not fit {room.where}"
            is_a_line = isinstance(text.trail[-1], Command | Option)
            detail = fingerprint(text.source) if is_a_line else text.field
            yield warning("text-overflow", text.trail, cause, detail, *([language.id] if language else ()))


def _shown(text: AuthoredText, setting: _Setting, voice: Voice) -> str:
    """A battle's message is filled in with the widest names in the game."""
    if not (isinstance(text.trail[-1], Terms) and text.field in _MESSAGES):
        return voice.line(text.context, text.source)
    name, thing = (
        _widest((setting.widest.get((voice, kind), "") for kind in kinds), voice)
        for kinds in _MESSAGES[text.field]
    )
    thing = voice.money(_AMOUNT) if text.field == "won" else thing
    return voice.term(text.field, name=name, thing=thing, amount=_AMOUNT)


def _fits(text: str, room: _Room, font: Font | None) -> bool:
    if room.lines == 1:
        return text_width(" ".join(text.split()), font) <= room.width
    return len(wrap(text, room.width, font)) <= room.lines


def _room(text: AuthoredText, setting: _Setting, voice: Voice) -> _Room | None:
    """The narrowest in which the game shows it."""

    def beside(where: str, window: int, detail: str) -> _Room:
        icon = ICON_ROOM * bool(getattr(text.trail[-1], "icon", None))
        return _Room(where, menus.entry_room(window) - icon - text_width(detail, voice.font) - 4)

    battles = setting.has_battles
    match text.trail[-1], text.field:
        case _, "speaker":
            return _Room("as a speaker's name", LINE_WIDTH)
        case (Option() | TitleEntry(), _):
            return _CHOICE._replace(
                width=_CHOICE.width - ICON_ROOM * bool(voice.icon_in(text.context, text.source))
            )
        case Item(), "category":
            return _TAB
        case (Ending(), "name") | (Terms(), "the_end" | "game_over"):
            return _END_HEADING
        case Settings(), "name":
            return _Room("on the title screen", menus.TITLE_ROOM // 2, menus.TITLE_LINES)
        case Item() | Ability(), "description":
            return _Room("under a menu", *menus.passage_room(menus.HELP))
        case Item() as item, "name":
            rooms = [beside("in the bag", menus.LIST_WIDTH, "×1")]
            if item.id in setting.sold:
                rooms.append(beside("in a shop", menus.GOODS_WIDTH, voice.money(item.price)))
            if battles and item.role is Role.CONSUMABLE:
                rooms.append(beside("in battle", BATTLE_LIST.width, "×1"))
            return min(rooms, key=lambda room: room.width)
        case Ability(cost=cost), "name":
            where, window = ("in battle", BATTLE_LIST.width) if battles else ("in the menu", menus.LIST_WIDTH)
            return beside(where, window, f"{cost} {voice.term('mp')}")
        case (Character() | AbilityType()) as named, "name" if battles:
            return _AMONG_ORDERS if isinstance(named, AbilityType) else _room_of_member(named, setting, voice)
        case PartyMenuEntry(), "name":
            return _Room("in the party menu", menus.entry_room(menus.PARTY_MENU_WIDTH))
        case Terms(), term:
            return _room_of_term(term, battles, voice)
    return None


def _room_of_member(member: Character, setting: _Setting, voice: Voice) -> _Room:
    number = text_width("0" * len(str(max(member.maximum_hp, member.maximum_mp))), voice.font)
    room = most_name_room(PANEL.width, setting.has_faces, setting.has_resources, number)
    return _Room("in battle", max(NAME_ROOM, room))


def _room_of_term(term: str, battles: bool, voice: Voice) -> _Room | None:
    if battles and term in ORDER_TERMS:
        return _AMONG_ORDERS
    if battles and term in _MESSAGES:
        return _Room("as a message in battle", *menus.passage_room(MESSAGE))
    if term in _PARTY_MENU:
        return _Room("in the party menu", menus.entry_room(menus.PARTY_MENU_WIDTH))
    if term in _TABS:
        return _TAB
    if term in _LABELS:
        where, width, figure = _LABELS[term]
        return _Room(where, width - text_width(figure, voice.font) - 4)
    return _CHOICE if term in _CHOICES else None
