"""The words of menus and battles."""

import re
from collections.abc import Sequence
from string import ascii_uppercase, digits

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.system.documents import SystemData
from editor.formats.rpgmaker.texts import text
from engine.model.terms import Terms

_LONGEST = 300
# Ours, with their places in RPG Maker's lists.
_BASIC = {"level": 0, "hp": 3, "mp": 5, "experience": 8}
_PARAMS = {"attack": 2, "defence": 3, "magic": 4, "agility": 6}
_COMMANDS = {
    "flee": 1,
    "fight": 2,
    "defend": 3,
    "items": 4,
    "supplies": 4,
    "abilities": 5,
    "equipment": 6,
    "status": 7,
    "formation": 8,
    "save": 9,
    "to_title": 10,
    "quit": 10,
    "options": 11,
    "weapons": 12,
    "armours": 13,
    "key_items": 14,
    "new_game": 18,
    "load": 19,
    "leave": 22,
    "buy": 24,
    "sell": 25,
}
_NAME, _THING, _AMOUNT = "{name}", "{thing}", "{amount}"
_NUMBERED = re.compile(r"%([0-9]+)")
_CURRENCY = re.compile(r"\s*\\G", re.IGNORECASE)
_LETTERS = {
    "ja": "".join(map(chr, (*range(0x3041, 0x3094), *range(0x30A1, 0x30F5)))) + "ー",
    "ru": "".join(map(chr, range(0x410, 0x450))) + "Ёё",
}


def _listed(places: dict[str, int], words: Sequence[str | None]) -> dict[str, str]:
    return {key: words[place] or "" for key, place in places.items() if place < len(words)}


def _messages(conversion: Conversion, system: SystemData, said: dict[str, str]) -> dict[str, str]:
    """`said` holds the single words. A message about either side is taken from an enemy's."""

    def message(key: str, *blanks: str) -> str:
        source = system.terms.messages.get(key) or ""
        source = _CURRENCY.sub("", source) if key == "obtainGold" else source  # our blank has the currency
        filled = dict(enumerate(blanks, 1))
        return _NUMBERED.sub(lambda found: filled.get(int(found[1][:9]), ""), text(conversion, source))

    def joined(*parts: str) -> str:
        return " ".join(filter(None, parts))

    level, hp, mp, experience = (said.get(key) or getattr(Terms(), key) for key in _BASIC)
    party = (message("partyName", "{leader}") if len(system.party_members) > 1 else "") or "{leader}"
    hurt = message("enemyDamage", _NAME, _AMOUNT)
    return {
        "always_run": message("alwaysDash"),
        "music_volume": message("bgmVolume"),
        "ambience_volume": message("bgsVolume"),
        "fanfare_volume": message("meVolume"),
        "sound_volume": message("seVolume"),
        "autosave": message("autosave"),
        "owned": message("possession"),
        "next_level": message("expNext", level),
        "appears": message("emerge", _NAME),
        "first_strike": message("preemptive", party),
        "ambush": message("surprise", party),
        "fled": message("escapeStart", party),
        "caught": joined(message("escapeStart", party), message("escapeFailure")),
        "victory": message("victory", party),
        "won": joined(
            message("victory", party),
            message("obtainExp", _AMOUNT, experience),
            message("obtainGold", _THING),
        ),
        "lost": message("defeat", party),
        "found": message("obtainItem", _THING),
        "levelled": message("levelUp", _NAME, level, _AMOUNT),
        "learns": message("obtainSkill", _THING),
        "uses": message("useItem", _NAME, _THING),
        "critical": message("criticalToEnemy"),
        "hurt": hurt,
        "hurt_badly": hurt,
        "healed": message("enemyRecovery", _NAME, hp, _AMOUNT),
        "restored": message("enemyRecovery", _NAME, mp, _AMOUNT),
        "gains": message("enemyGain", _NAME, _THING, _AMOUNT),
        "loses": message("enemyLoss", _NAME, _THING, _AMOUNT),
        "unharmed": message("enemyNoDamage", _NAME),
        "missed": message("enemyNoHit", _NAME),
        "evades": message("evasion", _NAME),
        "reflects": message("magicReflection", _NAME),
        "counters": message("counterAttack", _NAME),
        "covers": message("substitute", _NAME, _THING),
        "strengthened": message("buffAdd", _NAME, _THING),
        "weakened": message("debuffAdd", _NAME, _THING),
        "as_usual": message("buffRemove", _NAME, _THING),
        "unaffected": message("actionFailure", _NAME),
    }


def terms_of(conversion: Conversion, system: SystemData) -> Terms:
    """Ours stay where the game has none."""
    given = system.terms
    words = _listed(_BASIC, given.basic) | _listed(_PARAMS, given.params) | _listed(_COMMANDS, given.commands)
    said = {key: text(conversion, word) for key, word in words.items()}
    said |= _messages(conversion, system, said)
    if system.currency_unit is not None:
        said["gold"] = f"{_AMOUNT} {text(conversion, system.currency_unit)}"
    if letters := _LETTERS.get((system.locale or "")[:2]):
        said["name_letters"] = letters + ascii_uppercase + digits
    return Terms(**{key: words.strip()[:_LONGEST] for key, words in said.items() if words.strip()})
