"""A game's settings, its party and where that starts."""

from typing import Any

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.system.audio import sound_settings
from editor.formats.rpgmaker.system.documents import SystemData
from editor.formats.rpgmaker.system.left_behind import report_what_stays_behind
from editor.formats.rpgmaker.system.looks import look_settings
from editor.formats.rpgmaker.system.terms import terms_of
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_POSITION
from engine.model.markup import with_codes_escaped
from engine.model.menu_entries import PartyMenu

_WALKING, _RUNNING = 3.75, 7.5  # speeds 4 and 5
_MENU_COMMANDS = ("items", "abilities", "equipment", "status", "formation", "save")
_LANGUAGES = {
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "pl": "Polski",
    "pt": "Português",
    "ru": "Русский",
    "zh": "中文",
}


def _party_menu(system: SystemData) -> PartyMenu:
    if system.menu_commands is None:
        return PartyMenu()
    shown = {name for name, is_on in zip(_MENU_COMMANDS, system.menu_commands, strict=False) if is_on}
    hidden = set(_MENU_COMMANDS) - shown
    return PartyMenu(entries=tuple(entry for entry in PartyMenu().entries if entry.does not in hidden))


def _start(conversion: Conversion, system: SystemData) -> Start | None:
    if system.start_map_id <= 0:
        conversion.report.note(conversion.game.data_file("System.json"), "The game has no starting position.")
        return None
    cell = OrderedPair(*(within(each, 0, MAX_POSITION) for each in (system.start_x, system.start_y)))
    return Start(map=conversion.ids.of(Table.MAP_INFOS, system.start_map_id), position=cell)


def _party(conversion: Conversion, system: SystemData) -> dict[str, Any]:
    """The original passes over a member who is not in the database."""
    numbers = [n for n in system.party_members if n and conversion.game.name_of(Table.ACTORS, n) is not None]
    return {
        "members": tuple(conversion.ids.of(Table.ACTORS, number) for number in dict.fromkeys(numbers)),
        "speed": _WALKING,
        "running_speed": _RUNNING,
        "followers": bool(system.opt_followers),
        "invisible": bool(system.opt_transparent),
    }


def convert(conversion: Conversion) -> None:
    """All of System.json but its lists of names, its rules of battle and its vehicles."""
    system = conversion.game.system_as(SystemData)
    conversion.progress("Settings", 0, 1)
    report_what_stays_behind(conversion, system)
    conversion.party |= _party(conversion, system)
    conversion.settings |= look_settings(conversion, system) | sound_settings(conversion, system)
    conversion.settings |= {
        "name": with_codes_escaped((system.game_title or "").strip() or conversion.game.root.name)[:200],
        "language_name": _LANGUAGES.get((system.locale or "")[:2], "English"),
        "terms": terms_of(conversion, system),
        "party_menu": _party_menu(system),
        "start": _start(conversion, system),
        "autosave": bool(system.opt_autosave),
        "absent_members_change": True,
        "levels_heal": False,
        "keeps_what_was_earned": True,
        "most_gold": 99_999_999,
        "party_may_be_empty": True,
        "walkers_keep_clear": True,
    }
