"""A text object as players see it: in one of the game's fonts, whose widths every front end shares."""

from collections.abc import Iterator
from functools import lru_cache

from engine.model.font import LINE_HEIGHT, text_width, wrap
from engine.model.geometry import OrderedPair
from engine.model.layer_tree import multiplied
from engine.model.layers import ObjectLayer
from engine.model.media import Font
from engine.model.objects import MapObject, ObjectText
from engine.model.project import Project
from engine.scene.draw import Box, Rect, Text, Turned
from engine.scene.objects import to_map
from engine.state.voice import Voice

_SHARES = {"left": 0, "justify": 0, "top": 0, "centre": 0.5, "right": 1, "bottom": 1}


def font_named(project: Project, name: str) -> Font | None:
    """The game's font of that name, whatever the letter case."""
    return next((font for font in project.fonts.values() if font.name.casefold() == name.casefold()), None)


@lru_cache(256)
def _lines(
    text: ObjectText, width: float, height: float, font: Font | None
) -> list[tuple[str, float, float]]:
    """Each with its top left corner in the box. Those that lie outside the box are left out."""
    scale = text.size / LINE_HEIGHT
    lines = wrap(text.words, int(width / scale), font) if text.wrap else text.words.splitlines()
    top = (height - len(lines) * text.size) * _SHARES[text.down]
    placed = (
        (line, (width - text_width(line, font) * scale) * _SHARES[text.across], top + number * text.size)
        for number, line in enumerate(lines)
    )
    return [(line, x, y) for line, x, y in placed if line and -text.size < y < height]


def text_items(
    voice: Voice,
    project: Project,
    thing: MapObject,
    layer: ObjectLayer,
    cell_size: OrderedPair,
    corner: OrderedPair,
    scale: int,
) -> Iterator[Text | Box | Turned]:
    """With the layer's own corner at that pixel of the window."""
    if not thing.rotation:
        return _upright(voice, project, thing, layer, cell_size, corner, scale)
    items = _upright(voice, project, thing.swap(rotation=0), layer, cell_size, corner, scale)
    ((left, top),) = to_map(thing, cell_size, [(0, 0)])
    return iter(
        [Turned(tuple(items), corner.x + round(left * scale), corner.y + round(top * scale), thing.rotation)]
    )


def _upright(
    voice: Voice,
    project: Project,
    thing: MapObject,
    layer: ObjectLayer,
    cell_size: OrderedPair,
    corner: OrderedPair,
    scale: int,
) -> Iterator[Text | Box]:
    text = thing.text.swap(words=voice.translated(thing.id, thing.text.words))
    font = (text.font and text.words == thing.text.words and font_named(project, text.font)) or voice.font
    alpha = round(255 * layer.opacity * thing.opacity)
    colour = multiplied(multiplied(text.colour, layer.tint), f"#{alpha:02x}ffffff") or text.colour
    size = text.size * scale / LINE_HEIGHT
    stroke = max(1, round(size))
    for line, *spot in _lines(text, thing.width, thing.height, font):
        ((left, top),) = to_map(thing, cell_size, [(spot[0], spot[1])])
        x, y = corner.x + round(left * scale), corner.y + round(top * scale)
        yield Text(line, x, y, size, colour, font)
        if text.bold:
            yield Text(line, x + max(1, stroke // 2), y, size, colour, font)
        for is_wanted, share in ((text.strikeout, 0.5), (text.underline, 0.9)):
            if is_wanted:
                length = round(text_width(line, font) * size)
                yield Box(Rect(x, y + round(text.size * scale * share), length, stroke), colour)
