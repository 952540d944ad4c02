"""What is certain of a script from its text alone. Only the stock runtime's own names are trusted."""

import re
from typing import Literal

from editor.formats.rpgmaker.javascript import Syntax, UnreadableFormula, syntax_of

_QUOTED_OR_COMMENT = re.compile(r""""[^"\\\n]*"|'[^'\\\n]*'|(//[^\n]*|/\*.*?\*/)""", re.DOTALL)
_LONGEST = 10_000
# Methods that only give an answer.
ASKING = frozenset({
    "value", "actor", "actors", "members", "battleMembers", "aliveMembers", "allMembers", "leader", "size",
    "gold", "steps", "hasItem", "numItems", "contains", "includes", "indexOf", "name", "nickname",
    "actorId", "toLowerCase", "toUpperCase", "mapId", "regionId", "terrainTag", "event", "direction",
    "isMoving", "isDashing", "isPressed", "isTriggered", "isRepeated", "isLongPressed", "isCancelled",
    "isReleased", "canEscape", "checkPassage", "inBattle", "isStateAffected", "isLearnedSkill",
    "isEquipped", "isDead", "isAlive", "isPlaytest", "playtime", "floor", "ceil", "round", "abs", "min",
    "max", "pow", "sqrt", "random", "randomInt",
})  # fmt: skip
_ROOTS = re.compile(r"\$(game|data)[A-Z]\w*|Math|Input|TouchInput|BattleManager|Graphics|true|false|null")
_SHOWING = {
    "AudioManager": re.compile(r"(play|stop|fadeOut|fadeIn)(Bgm|Bgs|Me|Se|All)"),
    "SoundManager": re.compile(r"play[A-Z]\w*"),
    "console": re.compile("log|info|warn|debug"),
    "$gameScreen": re.compile(
        r"(show|move|rotate|tint|erase)Picture|start(Tint|Flash|Shake|Zoom|FadeIn|FadeOut)|setZoom|changeWeather"
    ),
}
_SHOWN = re.compile(r"(\$dataSystem\.(currencyUnit|gameTitle)|(Audio|Config)Manager\.(bgm|bgs|me|se)Volume)")
_FLAT_OBJECT = re.compile(r"\{(\s*\w+\s*:\s*-?[\d.]+\s*,?)*\s*\}|(?<=[(,])\s*\[[-\d.,\s]*\]")


def _bare(source: str) -> str:
    """Without comments, and with 0 for each text and for each plain list of values."""
    return _FLAT_OBJECT.sub("0", _QUOTED_OR_COMMENT.sub(lambda found: " " if found[1] else "0", source))


def _changes_nothing(tree: Syntax) -> bool:
    match tree:
        case Syntax("name", _, name):
            return bool(_ROOTS.fullmatch(name))
        case Syntax("()", (Syntax(".", (owner,), method), *arguments)):
            return method in ASKING and all(map(_changes_nothing, (owner, *arguments)))
        case Syntax("()"):
            return False
    return all(map(_changes_nothing, tree.parts))


def only_asks(source: str) -> bool:
    """Whether it is an expression that gives a value, and changes nothing."""
    try:
        return len(source) <= _LONGEST and _changes_nothing(syntax_of(_bare(source)))
    except UnreadableFormula:
        return False


def _only_shows(statement: str) -> bool:
    target, equals, value = statement.partition("=")
    if equals and _SHOWN.fullmatch(target.strip()):
        return only_asks(value)
    try:
        tree = syntax_of(statement)
    except UnreadableFormula:
        return False
    match tree:
        case Syntax("()", (Syntax(".", (Syntax("name", _, owner),), method), *arguments)) if (
            owner in _SHOWING
        ):
            return bool(_SHOWING[owner].fullmatch(method)) and all(map(_changes_nothing, arguments))
    return _changes_nothing(tree)


def what_it_does(source: str) -> Literal["not_known", "nothing_that_matters"]:
    """Of a script. It does not matter if each of its statements only shows, sounds or asks something."""
    if len(source) > _LONGEST:
        return "not_known"
    is_harmless = all(map(_only_shows, re.split(r";|(?<=[)\w])[ \t]*\n(?=\s*[\w$])", _bare(source))))
    return "nothing_that_matters" if is_harmless else "not_known"
