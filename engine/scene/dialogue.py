"""The dialogue box, with its speaker's name, portrait and bust; and text that scrolls over the screen."""

from bisect import bisect_left

from engine.model.dialogue_style import USUAL_LINES, Across, BoxBackground
from engine.scene.draw import Image, Rect
from engine.scene.hud import HEIGHT, LINE_STEP, PADDING, SHADOW, WIDTH, Hud, scaled_into
from engine.scene.marked_text import draw_line, set_lines
from engine.state.entities import TICKS_PER_SECOND
from engine.state.screens import Prompt, Scroll
from engine.state.voice import LINE_WIDTH

_WIDTH, _HEIGHT = LINE_WIDTH + 2 * PADDING, USUAL_LINES * LINE_STEP + 14
BOX = Rect((WIDTH - _WIDTH) // 2, HEIGHT - _HEIGHT - 6, _WIDTH, _HEIGHT)  # as it usually is
TAB_HEIGHT = 19
_DIM, _HALF_DIM = f"#b4{SHADOW[1:]}", f"#5a{SHADOW[1:]}"
_BUST = Rect(0, 0, 150, 170)  # at its largest
_GOLD = Rect(BOX.right - 92, 4, 92, 22)


def pin_dialogue(hud: Hud, prompt: Prompt | None = None) -> Rect:
    """Pins the layout for the box and says where in it that goes. Unless told, it keeps off the party."""
    settings = hud.project.settings.dialogue
    extra = (settings.lines - USUAL_LINES) * LINE_STEP
    box = Rect(BOX.x, BOX.y - extra, BOX.width, BOX.height + extra)
    place = prompt.place if prompt else "automatic"
    hud.pin("bottom")
    if place == "automatic" and settings.avoids_the_party and not (prompt and prompt.bust):
        hero, lower_half = hud.party_shown, hud.screen.y + hud.screen.height // 2
        # A cell's height further down stands whoever the party may be talking to.
        if hero and hero.y > lower_half and hero.bottom + hero.height > hud.placed(box).y:
            place = "top"
    if place == "top":
        hud.pin("top")
        return box._replace(y=TAB_HEIGHT + 4 + hud.units(hud.ceiling - hud.screen.y))
    if place == "middle":
        hud.pin("centre")
        return box._replace(y=(HEIGHT - box.height) // 2)
    return box


def is_at_the_foot(box: Rect) -> bool:
    return box.bottom == BOX.bottom


def left_edge(width: int, side: Across) -> int:
    """Of something that is lined up with the box."""
    return BOX.x + (BOX.width - width) * {"left": 0, "middle": 1, "right": 2}[side] // 2


def draw_background(hud: Hud, rect: Rect, background: BoxBackground) -> None:
    if background == "window":
        hud.window(rect)
    elif background == "dim":
        hud.box(rect, _HALF_DIM)
        hud.box(rect.widened(-2), _DIM)
    if background != "window":
        hud.taken.append(hud.placed(rect))


def draw_gold(hud: Hud, rect: Rect) -> None:
    hud.window(rect)
    gold = hud.voice.money(hud.party.gold)
    hud.text(gold, rect.right - PADDING, rect.y + 4, room=rect.width - 12, align="right")


def draw_gold_apart_from(hud: Hud, box: Rect) -> None:
    """At the right, at the other end of the layout. Choices hang under a box that is not at the foot."""
    is_at_the_top = box.y + box.height // 2 < HEIGHT // 2 - 1
    draw_gold(hud, _GOLD._replace(y=HEIGHT - 26) if is_at_the_top else _GOLD)


def draw_dialogue(hud: Hud, prompt: Prompt) -> None:
    if prompt.scroll:
        _draw_scrolling(hud, prompt, prompt.scroll)
        return
    box = pin_dialogue(hud, prompt)
    _draw_bust(hud, prompt, box)
    draw_background(hud, box, prompt.background)
    if prompt.speaker:
        width = min(LINE_WIDTH, hud.measure(prompt.speaker))
        tab = Rect(box.x, box.y - TAB_HEIGHT, width + 2 * PADDING, TAB_HEIGHT + 1)
        draw_background(hud, tab, prompt.background)
        hud.text(prompt.speaker, box.x + PADDING, box.y - 16, hud.skin.accent, room=width)
    dialogue = hud.project.settings.dialogue
    side = dialogue.portrait_side
    hud.picture(prompt.portrait, Rect(box.x + PADDING, box.y + PADDING, side, side))
    width = LINE_WIDTH - dialogue.portrait_room * bool(prompt.portrait)
    room = hud.placed(Rect(box.right - PADDING - width, box.y + 5, width, 0))
    for line in set_lines(prompt.pages[0], prompt.page_marks, prompt.inks, hud.voice.font, width, hud.scale):
        draw_line(hud, line, room, prompt.revealed, prompt.passed)
    if prompt.waits_for_a_key:
        hud.arrow(box.right - 10, box.bottom - 8 + hud.tick // 20 % 2, down=True)
    if prompt.gold_is_shown:
        draw_gold_apart_from(hud, box)


def draw_if_it_fits(hud: Hud, window: Rect, text: Prompt) -> bool:
    """All of a text, in a window that is at least as wide as the box. Returns whether it did."""
    lines = set_lines(text.pages[0], text.page_marks, text.inks, hud.voice.font, LINE_WIDTH, hud.scale)
    room = hud.placed(Rect(window.x + PADDING, window.y + 4, LINE_WIDTH, window.height - 8))
    if len(text.pages) > 1 or any(line.top + line.height > room.height for line in lines):
        return False
    hud.window(window)
    for line in lines:
        draw_line(hud, line, room, text.page_length, len(text.page_marks))
    return True


def _draw_bust(hud: Hud, prompt: Prompt, box: Rect) -> None:
    """It stands on the box, or at the foot of the screen if the box is higher up. Pixel art stays even."""
    if (source := hud.source_of(prompt.bust)) is None:
        return
    art, on_the_box = source[1], is_at_the_foot(box)
    room = hud.placed(_BUST._replace(height=min(_BUST.height, box.y)) if on_the_box else _BUST)
    times = min(room.width // art.width, room.height // art.height)
    _, _, width, height = scaled_into(art, room, min)
    if times:
        width, height = art.width * times, art.height * times
    corner = hud.placed(box._replace(x=left_edge(hud.units(width), prompt.bust_side)))
    foot = corner.y + hud.pixels(1) if on_the_box else hud.screen.bottom
    hud.items.append(Image(*source, Rect(corner.x, foot - height, width, height)))


def _draw_scrolling(hud: Hud, prompt: Prompt, scroll: Scroll) -> None:
    """It takes as long on a screen of any height."""
    hud.pin("top")
    if prompt.background == "dim":
        hud.cover(_DIM)
    elif prompt.background == "window":
        hud.cover(hud.skin.fill)
    lines = set_lines(prompt.pages[0], prompt.page_marks, prompt.inks, hud.voice.font, LINE_WIDTH, hud.scale)
    way = hud.screen.height + (lines[-1].top + lines[-1].height if lines else 0)
    risen = way * scroll.moved // (scroll.distance * TICKS_PER_SECOND)
    room = hud.placed(Rect(BOX.x + PADDING, 0, LINE_WIDTH, 0))._replace(y=hud.screen.bottom - risen)
    first = bisect_left(lines, hud.screen.y - room.y, key=lambda line: line.top + line.height)
    for line in lines[first : bisect_left(lines, risen, key=lambda line: line.top)]:
        draw_line(hud, line, room, prompt.revealed, prompt.passed)
