"""Finds the starter's animation that is most like an Effekseer effect, which we cannot play."""

import re
from itertools import pairwise

from editor.formats.rpgmaker.art.documents import AnimationData

# The first row with a word of the effect's wins, so “SlashFire” burns and “PierceSpecial” stabs.
_WORDS = {
    "Revival": "revive raise resurrect saint",
    "Healing": "heal recovery cure regen",
    "Fire": "fire flame burn breath blaze",
    "Ice": "ice frost freeze snow blizzard",
    "Lightning": "thunder lightning bolt shock paralyze laser electric",
    "Splash": "water splash aqua wave leviathan liquid dive",
    "Quake": "earth quake rock stone sand",
    "Whirlwind": "wind tornado sonic shout storm sweep",
    "Poison": "poison pollen venom acid",
    "Sleep": "sleep song confusion silence",
    "Power up": "powerup up buff barrier",
    "Smoke": "smoke fog darkness dark blind death powerdown down absorb curse bind",
    "Explosion": "explosion neutral bomb blast radiation",
    "Sparkle": "light flash holy star magic steal",
    "Bite": "bite fang",
    "Claws": "claw",
    "Arrow": "arrow pierce shoot shot bow crossbow gun sting slingshot",
    "Cross cut": "slashspecial cross",
    "Slash": "slash sword cut blade",
    "Blow": "hit blow punch bodyslam attack damage kick",
}
_OTHERWISE = "Sparkle"


def _words(name: str) -> set[str]:
    """Each word of “SlashSpecial2” or “Slash special”, and each pair of them."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    return {*words, *map("".join, pairwise(words))}


def nearest_animation(data: AnimationData) -> str:
    """Its name. The effect's file says most, then the animation's name, and then its sounds."""
    sounds = [timing.se.name for timing in data.sound_timings if timing.se]
    for words in map(_words, (data.effect_name or "", data.name or "", *sounds)):
        for name, signs in _WORDS.items():
            if not words.isdisjoint(signs.split()):
                return name
    return _OTHERWISE
