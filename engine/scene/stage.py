"""What scripts lay over the map: balloons, fades, pictures and flashes."""

import math
from collections.abc import Iterable

from engine.commands.entities import BALLOON_TICKS
from engine.model.geometry import OrderedPair
from engine.scene.draw import Image, Rect
from engine.scene.hud import RED, SHADOW, Hud
from engine.scene.pictures import draw_picture
from engine.state.entities import Balloon, Party
from engine.state.stage import Stage

_ARRIVAL_TICKS = 14
_BALLOON_HEIGHT = 21  # with its gap to the head
_SWAY = (2, 1, -1, -2, -1, 1)
_SIGNS = {
    "surprise": ("!", RED),
    "question": ("?", "#2a5fd0"),
    "heart": ("♥", RED),
    "silence": ("…", SHADOW),
    "anger": ("#!", RED),
    "sleep": ("Zz", "#2a5fd0"),
}
_SHEET_FRAMES = 8
_SHEET_ROWS = (
    *("surprise", "question", "music", "heart", "anger", "sweat", "muddle", "silence", "idea", "sleep"),
    *("own_1", "own_2", "own_3", "own_4", "own_5"),
)
# Signs that the font has no letter for: a colour, and rows of pixels.
_DRAWN_SIGNS = {
    "music": ("#8445d6", "..##### ..##### ..#...# ..#...# ..#...# ###.### ###.### ##..##."),
    "sweat": ("#3a8fe0", "...#... ...#... ..###.. .#####. ##.#### #.##### ####### .#####."),
    "muddle": (SHADOW, ".#####. #.....# #.###.# #.#.#.# #.#...# #..###. .#..... ..#####"),
    "idea": ("#e0a010", "..###.. .#####. .#.###. .#####. ..###.. ....... ..###.. ...#..."),
}


def shake_of(stage: Stage, tick: int) -> int:
    """How far the map is moved sideways, in pixels of the layout."""
    strength = stage.shake.at(tick)[0]
    if stage.sway_ticks == len(_SWAY):
        return strength * _SWAY[tick % len(_SWAY)] // 2
    return round(strength * math.sin(math.tau * (tick - stage.shake.began) / stage.sway_ticks))


def draw_stage(
    hud: Hud, stage: Stage, party: Party, balloons: Iterable[tuple[Balloon, Rect]], map_scale: int
) -> None:
    """`map_scale` is the window pixels to one pixel of the map."""
    for balloon, cell in balloons:
        if frame := _from_the_sheet(hud, balloon, cell):
            hud.items.append(frame)
        else:
            _draw_balloon(hud, balloon, cell)
    for shown in stage.pictures:
        if shown.under_fades:
            draw_picture(hud, shown, map_scale)
    left = 0 if party.transferred_at is None else party.transferred_at + _ARRIVAL_TICKS - hud.tick
    if left > 0 and party.arrival_fade != "none":
        colour = "ffffff" if party.arrival_fade == "white" else "000000"
        hud.cover(f"#{255 * left // _ARRIVAL_TICKS:02x}{colour}")
    if (fade := stage.fade.at(hud.tick))[0]:
        hud.cover(f"#{bytes(fade).hex()}")
    for shown in stage.pictures:
        if not shown.under_fades:
            draw_picture(hud, shown, map_scale)
    if (flash := stage.flash.at(hud.tick))[0]:
        hud.cover(f"#{bytes(flash).hex()}")


def _from_the_sheet(hud: Hud, balloon: Balloon, cell: Rect) -> Image | None:
    """As wide as the cell. None unless the game has a sheet, with a row for that sign."""
    source = hud.source_of(hud.project.settings.skin.balloons)
    if source is None or balloon.sign not in _SHEET_ROWS:
        return None
    path, sheet = source
    side, row = sheet.width // _SHEET_FRAMES, _SHEET_ROWS.index(balloon.sign)
    if not 0 < (row + 1) * side <= sheet.height:
        return None
    age = max(0, BALLOON_TICKS - (balloon.until - hud.tick))
    frame = Rect(sheet.x + age * _SHEET_FRAMES // BALLOON_TICKS * side, sheet.y + row * side, side, side)
    hangs = cell.y - cell.width < hud.ceiling and cell.bottom > hud.screen.y
    top = max(cell.bottom, hud.ceiling) if hangs else cell.y - cell.width
    return Image(path, frame, Rect(cell.x, top, cell.width, cell.width))


def _draw_balloon(hud: Hud, balloon: Balloon, cell: Rect) -> None:
    """It hangs below someone in sight where the screen's edge or a panel would cut it off."""
    hangs = cell.y - _BALLOON_HEIGHT * hud.scale < hud.ceiling and cell.bottom > hud.screen.y
    hud.pin(OrderedPair(cell.x + cell.width // 2, max(cell.bottom, hud.ceiling) if hangs else cell.y))
    top = 3 if hangs else -_BALLOON_HEIGHT
    for rect, fill in ((Rect(-8, top, 17, 14), SHADOW), (Rect(-7, top + 1, 15, 12), "#ffffff")):
        hud.box(Rect(rect.x + 1, rect.y, rect.width - 2, rect.height), fill)
        hud.box(Rect(rect.x, rect.y + 1, rect.width, rect.height - 2), fill)
    hud.box(Rect(-1, top - 2 if hangs else top + 14, 3, 2), SHADOW)
    hud.box(Rect(0, top - 1 if hangs else top + 13, 1, 2), "#ffffff")
    if drawn := _DRAWN_SIGNS.get(balloon.sign):
        for y, row in enumerate(drawn[1].split()):
            for x in (x for x, pixel in enumerate(row) if pixel == "#"):
                hud.box(Rect(x - 3, top + 3 + y, 1, 1), drawn[0])
    else:
        sign, colour = _SIGNS.get(balloon.sign, _SIGNS["surprise"])
        hud.text(sign, 1, top, colour, align="middle", shadow=False)
    hud.pin()
