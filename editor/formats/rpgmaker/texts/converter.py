"""Turns RPG Maker's control characters into our codes. All else stays text."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.texts.colours import text_colours
from editor.formats.rpgmaker.texts.line_breaks import joined, width_of
from engine.model.fields import Kind
from engine.model.formulas.parsing import LONGEST
from engine.model.markup import INK, with_codes_escaped
from engine.model.references import MENTION, mention
from engine.state.voice import LINE_WIDTH, VALUES

Note = Callable[[str], None]
_CONTROL = re.compile(
    r"\\(?:(?P<sign>[\\$.|^!><{}])|(?P<unit>G)"
    r"|(?P<name>[A-Z]*)(?:\[(?:(?P<number>[0-9]{1,9})|\\V\[(?P<variable>[0-9]{1,9})\])\])?)",
    re.IGNORECASE,
)
_LOOKS_LIKE_OURS = re.compile(
    rf"(?={INK.pattern}|{MENTION.pattern}|\{{(?:{'|'.join(VALUES)})\}})(?P<first>.)"
)
_NOTHING = '{= ""}'  # parts what would otherwise be read as a colour or a name
_SIGNS = {".": "[wait 0.25]", "|": "[wait 1]", "!": "[wait]", "$": "[show gold]"}
_LONGEST_WORDS, _FONT_STEP, _MARGINS, _FACE_MARGIN = 300, 12, 36, 24
_LINES_SCALE = 14 / 36


def as_text(value: object) -> str:
    """Half of a surrogate pair could not be saved."""
    return "" if value is None else str(value).encode(errors="replace").decode()


def _as_written(words: str) -> str:
    return _LOOKS_LIKE_OURS.sub(lambda found: found["first"] + _NOTHING, with_codes_escaped(words))


class TextConverter:
    """Get it from `conversion.shared`. Each method tells `note` of the codes that it has to leave out."""

    def __init__(self, conversion: Conversion) -> None:
        self.conversion, screen = conversion, conversion.shared(GameArt).screen
        self.font_size = within(screen.advanced.font_size, 6, 200)
        self.box_width = within(screen.advanced.ui_area_width, 240, 3840) - _MARGINS
        self._face_room = screen.face + _FACE_MARGIN

    @cached_property
    def colours(self) -> list[str]:
        return text_colours(self.conversion)

    def _letters(self, has_face: bool = False) -> int:
        return max(10, (self.box_width - self._face_room * has_face) * 2 // self.font_size)

    def unwrapped(self, lines: list[str], has_face: bool = False) -> list[str]:
        """At least one. Those that were broken only to fit the box are joined."""
        return joined("\n".join(lines).replace("\r", "").split("\n"), self._letters(has_face))

    def passage(self, lines: list[str], note: Note) -> str:
        """Of one box."""
        writer = _CodeWriter(self, note)
        written = [writer.line(each).rstrip() for each in lines]
        while written and not written[-1]:
            written.pop()
        return "\n".join(each or "[blank]" for each in written) + "[close]" * writer.closes

    def scrolling(self, lines: list[str], note: Note) -> tuple[str, bool]:
        """With whether its lines were centred by spaces, which are then left out."""
        box, shown = self._letters(), [line.rstrip() for line in lines if line.strip()]
        off_centre = (abs(2 * width_of(line) - width_of(line.lstrip()) - box) for line in shown)
        is_centred = any(line != line.lstrip() for line in shown) and max(off_centre) < box / 3
        writer = _CodeWriter(self, note)
        kept = [line.strip() for line in lines] if is_centred else joined(lines, box)
        return "\n".join(writer.line(line).rstrip() for line in kept), is_centred

    def words(self, string: str, note: Note, is_a_choice: bool = False) -> str:
        """For a name, which takes only names and values, or a choice, which takes icons and colours too."""
        kept, taken = "", ("[member", "[icon") if is_a_choice else ("[member",)
        for piece, is_code in _CodeWriter(self, note).pieces(" ".join(string.splitlines())):
            if not is_code:
                kept += piece[: _LONGEST_WORDS - len(kept)]
            elif not piece.startswith("[") or piece.startswith(taken) or (is_a_choice and INK.match(piece)):
                kept += piece if len(kept + piece) <= _LONGEST_WORDS else ""
        return kept.strip()


class _CodeWriter:
    """Of one text, since sizes go on from line to line."""

    def __init__(self, texts: TextConverter, note: Note) -> None:
        self._texts, self._note, self._conversion = texts, note, texts.conversion
        self._size, self._is_instant, self._colour = texts.font_size, False, "/"
        self.closes = False

    def line(self, line: str) -> str:
        written = "".join(piece for piece, _ in self.pieces(line))
        return written + self._instant(False)

    def pieces(self, line: str) -> Iterator[tuple[str, bool]]:
        """Each with whether it is a code."""
        words, end = "", 0
        for found in _CONTROL.finditer(line):
            words, end = words + line[end : found.start()], found.end()
            if found["sign"] == "\\":
                words += "\\"
            elif found["unit"]:
                words += as_text(self._conversion.game.system.get("currencyUnit"))
            elif code := self._sign(found["sign"]) if found["sign"] else self._named(found):
                yield _as_written(words), False
                yield code, True
                words = ""
        yield _as_written(words + line[end:]), False

    def _instant(self, is_on: bool) -> str:
        was_on, self._is_instant = self._is_instant, is_on
        return "" if is_on == was_on else f"[{'/' * was_on}instant]"

    def _sign(self, sign: str) -> str:
        self.closes |= sign == "^"
        if sign in "><":
            return self._instant(sign == ">")
        if (sign == "{" and self._size <= 96) or (sign == "}" and self._size >= 24):
            return self._sized(self._size + (_FONT_STEP if sign == "{" else -_FONT_STEP))
        return _SIGNS.get(sign, "")

    def _sized(self, size: int) -> str:
        self._size, percent = size, within(100 * size / self._texts.font_size, 50, 300)
        return "[/size]" if percent == 100 else f"[size {percent}]"

    def _named(self, found: re.Match[str]) -> str:
        name, code = found["name"].upper(), None
        if found["variable"]:
            code = self._by_variable(name, self._variable(int(found["variable"])))
        elif found["number"] or name == "C":
            code = self._by_number(name, int(found["number"] or 0))
        if code is None and name:
            self._note(f"The text code {found[0][:30]} was left out.")
        return code or ""

    def _variable(self, number: int) -> str:
        return mention(Kind.VARIABLE, self._conversion.ids.of(Table.VARIABLES, number))

    def _actor(self, number: int) -> str:
        exists = self._conversion.game.name_of(Table.ACTORS, number) is not None
        return mention(Kind.CHARACTER, self._conversion.ids.of(Table.ACTORS, number)) if exists else ""

    def _by_number(self, name: str, number: int) -> str | None:
        match name:
            case "V":
                return self._variable(number)
            case "N":
                return self._actor(number)
            case "P":
                return f"[member {number}]" if 0 < number < 100 else ""
            case "C":
                before, colours = self._colour, self._texts.colours
                self._colour = colours[number] if 0 < number < len(colours) else "/"
                return "" if self._colour == before else f"[{self._colour}]"
            case "I":
                icon = self._conversion.shared(GameArt).icon(number)
                return f"[icon {mention(Kind.PICTURE, icon)}]" if icon else " "
            case "FS":
                return self._sized(number)
            case "PX":
                return f"[column {within(number * LINE_WIDTH / self._texts.box_width, 0, LINE_WIDTH)}]"
            case "PY":
                return f"[row {within(number * _LINES_SCALE, 0, 240)}]"
        return None

    def _by_variable(self, name: str, variable: str) -> str | None:
        if name == "P":
            return f"{{= member({variable}).name}}"
        game, table = self._conversion.game, Table.ACTORS if name == "N" else Table.VARIABLES
        numbers = [number for number in range(len(game.raw_rows(table))) if game.name_of(table, number)]
        if name not in ("N", "V") or not 0 < len(numbers) < LONGEST // 80:
            return None
        values = {n: f"{self._actor(n)}.name" if name == "N" else self._variable(n) for n in numbers}
        formula = " + ".join(f'if({variable} = {number}, {value}, "")' for number, value in values.items())
        return f"{{= {formula}}}" if len(formula) < LONGEST else None


def text(conversion: Conversion, string: str) -> str:
    """For a description, a profile or a term. Lines that were broken only to fit the box are joined."""

    def note(loss: str) -> None:
        conversion.report.note(conversion.game.root, f"“{as_text(string)[:40]}”: {loss}")

    texts = conversion.shared(TextConverter)
    return texts.passage(texts.unwrapped([as_text(string)]), note)
