"""The sounds and music that no event asks for."""

from typing import Any

from editor.formats.rpgmaker.art import Sounds
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.system.documents import SystemData
from engine.model.battle_look import BattleSounds
from engine.model.media import SystemSounds

# Ours, with their places in RPG Maker's list.
_SYSTEM = {
    "cursor": 0,
    "confirm": 1,
    "cancel": 2,
    "refuse": 3,
    "equip": 4,
    "encounter": 7,
    "hit": 10,
    "heal": 16,
    "coins": 21,
    "use_item": 22,
    "use_ability": 23,
}
_BATTLE = {
    "flee": 8,
    "enemy_attacks": 9,
    "enemy_falls": 11,
    "boss_falls": 12,
    "member_hurt": 14,
    "member_falls": 15,
    "miss": 17,
    "evade": 18,
    "reflect": 20,
}


def _effects(conversion: Conversion, system: SystemData, places: dict[str, int]) -> dict[str, Any]:
    sounds, listed = conversion.shared(Sounds), dict(enumerate(system.sounds))
    return {key: sounds.sound("effect", listed.get(place)) for key, place in places.items()}


def battle_sounds(conversion: Conversion, system: SystemData) -> BattleSounds:
    """Those that belong to the look of battles."""
    return BattleSounds(**_effects(conversion, system, _BATTLE))


def sound_settings(conversion: Conversion, system: SystemData) -> dict[str, Any]:
    """By the fields of `Settings`."""
    sounds = conversion.shared(Sounds)
    return {
        "title_music": sounds.sound("music", system.title_bgm),
        "battle_music": sounds.sound("music", system.battle_bgm),
        "sounds": SystemSounds(
            victory=sounds.sound("fanfare", system.victory_me),
            defeat=sounds.sound("fanfare", system.defeat_me),
            game_over=sounds.sound("fanfare", system.gameover_me),
            vehicles_interrupt=True,
            music_resumes=True,
            **_effects(conversion, system, _SYSTEM),
        ),
    }
