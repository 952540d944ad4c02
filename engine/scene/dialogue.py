"""The dialogue box."""

from itertools import groupby

from engine.model.font import runs_backwards
from engine.scene.draw import Rect
from engine.scene.hud import HEIGHT, LINE_STEP, PADDING, WIDTH, Hud
from engine.state.screens import Prompt
from engine.state.voice import LINE_WIDTH, PAGE_LINES, PORTRAIT_ROOM

_WIDTH, _HEIGHT = LINE_WIDTH + 2 * PADDING, PAGE_LINES * LINE_STEP + 14
BOX = Rect((WIDTH - _WIDTH) // 2, HEIGHT - _HEIGHT - 6, _WIDTH, _HEIGHT)
TAB_HEIGHT = 19


def pin_dialogue(hud: Hud) -> Rect:
    """Pins the layout for the box and says where in it that goes: at the top if it would hide the party."""
    hud.pin("bottom")
    hero, lower_half = hud.party_shown, hud.screen.y + hud.screen.height // 2
    # A cell's height further down stands whoever the party may be talking to.
    if hero and hero.y > lower_half and hero.bottom + hero.height > hud.placed(BOX).y:
        hud.pin("top")
        return BOX._replace(y=TAB_HEIGHT + 4 + (hud.ceiling - hud.screen.y) // hud.scale)
    return BOX


def draw_dialogue(hud: Hud, prompt: Prompt) -> None:
    box = pin_dialogue(hud)
    hud.window(box)
    if prompt.speaker:
        width = min(LINE_WIDTH, hud.measure(prompt.speaker))
        hud.window(Rect(box.x, box.y - TAB_HEIGHT, width + 2 * PADDING, TAB_HEIGHT + 1))
        hud.text(prompt.speaker, box.x + PADDING, box.y - 16, hud.skin.accent, room=width)
    hud.picture(prompt.portrait, Rect(box.x + PADDING, box.y + PADDING, 40, 40))
    left = box.x + PADDING + PORTRAIT_ROOM * bool(prompt.portrait)
    letters, inked = prompt.revealed, 0
    for number, line in enumerate(prompt.pages[0]):
        colours = []
        for character in line:
            colours.append(next((colour for at, colour in reversed(prompt.inks) if at <= inked), ""))
            inked += not character.isspace()
        _draw_line(hud, line, colours[: max(0, letters)], left, box.y + 5 + number * LINE_STEP)
        letters -= len(line)
    if prompt.page_complete and not prompt.menus_due:
        hud.arrow(box.right - 10, box.bottom - 8 + hud.tick // 20 % 2, down=True)


def _draw_line(hud: Hud, line: str, colours: list[str], left: int, y: int) -> None:
    """As many characters as there are colours."""
    start, backwards = 0, runs_backwards(line)
    for colour, run in groupby(colours):
        end, taken = start + len(list(run)), hud.measure(line[:start])
        if backwards:
            hud.text(line[start:end], BOX.right - PADDING - taken, y, colour, align="right")
        else:
            hud.text(line[start:end], left + taken, y, colour)
        start = end
