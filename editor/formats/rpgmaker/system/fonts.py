"""The font that a game's text is written in."""

import io
import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.files import MediaFiles
from editor.formats.rpgmaker.art.naming import record_id, record_name
from editor.formats.rpgmaker.conversion import Conversion
from editor.media.media_files import decode_font
from engine.model.dialogue_style import DialogueSettings
from engine.model.media import Font
from engine.state.voice import LINE_WIDTH
from engine.storage.errors import FileError

if TYPE_CHECKING:  # it is slow to load
    from fontTools.ttLib import TTFont

_FACE = re.compile(r"@font-face\s*\{([^}]*)\}", re.IGNORECASE)
_FAMILY = re.compile(r"font-family\s*:\s*[\"']?GameFont[\"']?\s*(;|$)", re.IGNORECASE)
_SOURCE = re.compile(r"url\(\s*[\"']?([^\"')?#]+)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(\*/|$)", re.DOTALL)
_LARGEST = 64 << 20  # once it is unpacked


class _MeasuredFont(NamedTuple):
    content: bytes
    suffix: str
    widths: tuple[int, ...]


def _widths(font: "TTFont") -> tuple[int, ...]:
    """As `Font.widths` has them."""
    runs: list[int] = []
    metrics, units = font["hmtx"], font["head"].unitsPerEm
    for code, glyph in sorted(font.getBestCmap().items()):
        if code >= 0x20 and not 0x7F <= code < 0xA0:
            width = round(100 * metrics[glyph][0] / units)
            if runs[-2:] == [code - 1, width]:
                runs[-2] = code
            else:
                runs += code, code, width
    return tuple(runs)


def _measured(file: Path, content: bytes) -> _MeasuredFont:
    """A web font is unpacked, since not every front end reads one."""
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # it remarks on harmless oddities
    if content.startswith(b"wOF") and int.from_bytes(content[16:20]) > _LARGEST:
        raise FileError(file, f"the font is larger than the limit of {_LARGEST >> 20} MiB")
    try:
        from fontTools.ttLib import TTFont

        font = TTFont(io.BytesIO(content), recalcBBoxes=False, recalcTimestamp=False)
        if font.flavor:
            font.flavor, unpacked = None, io.BytesIO()
            font.save(unpacked)
            content = unpacked.getvalue()
        widths = _widths(font)
    except Exception:  # fontTools raises whatever a damaged table leads to
        raise FileError(file, "this is not a TrueType, OpenType or WOFF font, or it is damaged") from None
    return _MeasuredFont(content, decode_font(file, content).suffix, widths)


def _font_file(conversion: Conversion) -> str:
    """Its name in the folder of fonts, or "" if the game has none."""
    game = conversion.game
    if game.is_mz:
        return conversion.shared(GameArt).screen.advanced.main_font_filename
    if sheet := game.find("fonts", "gamefont.css"):
        with conversion.attempt(sheet):
            style = game.sources.read(sheet, lambda _, content: content.decode(errors="replace"))
            faces = [face for face in _FACE.findall(_COMMENT.sub("", style)) if _FAMILY.search(face)]
            names = [
                unquote(name).strip().removeprefix("./") for name in _SOURCE.findall("".join(faces[-1:]))
            ]
            usable = [name for name in names if not name.lower().endswith((".eot", ".svg"))]
            return next((name for name in usable if game.find("fonts", name)), "".join(usable[:1]))
    return ""


def _size(conversion: Conversion, dialogue: DialogueSettings) -> float:
    """The largest at which a line of the original's message window fits our box, with a face or not."""
    screen = conversion.shared(GameArt).screen
    margins, beside_a_face = (36, screen.face + 16) if conversion.game.is_mz else (36, screen.face + 24)
    line = max(1, screen.advanced.ui_area_width - margins)
    shares = LINE_WIDTH / line, (LINE_WIDTH - dialogue.portrait_room) / max(1, line - beside_a_face)
    return int(2 * max(6, min(12, screen.advanced.font_size * min(shares)))) / 2


def add_font(conversion: Conversion, dialogue: DialogueSettings) -> str | None:
    """Its id. None if it cannot be had, which leaves the built-in font."""
    name = _font_file(conversion)
    font = conversion.shared(MediaFiles).read("fonts", name, ("",), _measured) if name else None
    if font is None:
        return None
    stem = Path(name).stem
    key, path = (
        record_id(conversion, "font", stem),
        conversion.add_file(stem, font.content, "font", font.suffix),
    )
    conversion.add(
        Font(id=key, name=record_name(stem), path=path, size=_size(conversion, dialogue), widths=font.widths)
    )
    return key
