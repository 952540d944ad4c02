"""Finds the plug-ins whose code only reads the game, such as a minimap. Their commands only change looks."""

import re
from functools import cached_property

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.harmless import ASKING
from editor.formats.rpgmaker.plugins import active_plugins
from engine.storage.errors import FileError

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|//[^\n]*|/\*.*?\*/""", re.DOTALL)
_DEFINED = re.compile(r"^\w+(?:\.prototype)?\.(\w+) = function", re.MULTILINE)
_ASSIGNED = r"\s*(?:\[[^\]\n]*\]\s*)*(?:[-+*/%|&]?=(?!=)|\+\+|--|\.(?:push|pop|shift|unshift|splice|fill)\b)"
_OF_THE_GAME = r"(?:\$game\w+|(?:Scene|Battle|Data|Storage)Manager)"
_SUSPECT = re.compile(
    rf"\b(?:eval|Function|require|import|delete|assign|defineProperty)\b|{_OF_THE_GAME}\b(?!\.)|\]\s*\("
    r"|\bGame_(?!Interpreter\.prototype\.pluginCommand\b)|\b(?:Touch)?Input\.(?!is[A-Z])|\bthis\.(?:popScene|call[A-Z])"
    rf"|\$data\w+[\w.\[\]$]*{_ASSIGNED}"
)
_CALLED_ON_THE_GAME = re.compile(rf"{_OF_THE_GAME}\.(\w+)\s*\(")
_INNOCENT = re.compile(r"load[A-Z]\w*|is[A-Z]\w*|parameters|registerCommand|apply")


class ShowingPlugins:
    """Get it from `conversion.shared`. Whatever cannot be read counts as changing the game."""

    def __init__(self, conversion: Conversion) -> None:
        self._game = conversion.game
        self._known: dict[str, bool] = {}
        self._words: dict[str, bool] = {}

    def _code(self, path: str) -> str | None:
        """Without comments."""
        file = self._game.find("js", path)
        try:
            text = file and self._game.sources.read(file, lambda _, content: content.decode(errors="replace"))
        except FileError:
            return None
        return _TEXT_OR_COMMENT.sub(lambda found: found[1] or " ", text) if text else None

    def _runtime(self, *parts: str) -> str:
        codes = [self._code(f"{'rmmz' if self._game.is_mz else 'rpg'}_{part}.js") for part in parts]
        return "\n".join(filter(None, codes)) if all(codes) else ""

    @cached_property
    def _active(self) -> dict[str, str | None]:
        return {name: self._code(f"plugins/{name}.js") for name in active_plugins(self._game, False) or ()}

    @cached_property
    def _changing(self) -> tuple[set[str], set[str]]:
        """The methods and the fields by which the game's own runtime changes its state."""
        state, looks = self._runtime("objects", "managers"), self._runtime("core", "sprites", "windows")
        methods = set(_DEFINED.findall(state)) - set(_DEFINED.findall(looks)) - ASKING
        fields = set(re.findall(r"this\.(_\w+)", state))
        return {name for name in methods if not _INNOCENT.fullmatch(name)}, fields

    def only_shows(self, name: str) -> bool:
        """Whether that plug-in is active, and its code has no way to change what the game remembers."""
        if name not in self._known:
            self._known[name] = bool(code := self._active.get(name)) and self._only_reads(code or "")
        return self._known[name]

    def _only_reads(self, code: str) -> bool:
        methods, fields = self._changing
        code = _TEXT_OR_COMMENT.sub("0", code)
        written = re.findall(rf"(?<!\bthis)\.(_\w+){_ASSIGNED}", code)
        if not methods or _SUSPECT.search(code) or not fields.isdisjoint(written):
            return False
        asks = ASKING.issuperset(_CALLED_ON_THE_GAME.findall(code))
        return asks and methods.isdisjoint(re.findall(r"\.(\w+)\s*\(", code))

    def command_only_shows(self, word: str) -> bool:
        """Of MV's, which goes to every plug-in: those that have its first word must only show."""
        if word not in self._words:
            having = [name for name, code in self._active.items() if not code or word.lower() in code.lower()]
            self._words[word] = bool(word and having) and all(map(self.only_shows, having))
        return self._words[word]
