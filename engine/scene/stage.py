"""What scripts lay over the map: tint, balloons, pictures and fades."""

from collections.abc import Iterable

from engine.model.geometry import OrderedPair
from engine.scene.draw import Box, Image, Rect
from engine.scene.hud import RED, SHADOW, Hud, scaled_into
from engine.state.entities import Balloon, Party
from engine.state.stage import Shown, Stage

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


def shake_of(stage: Stage, tick: int) -> int:
    """How far the map is moved sideways, in pixels of the layout."""
    return stage.shake.at(tick)[0] * _SWAY[tick % len(_SWAY)] // 2


def draw_stage(hud: Hud, stage: Stage, party: Party, balloons: Iterable[tuple[Balloon, Rect]]) -> None:
    if (tint := stage.tint.at(hud.tick)) != (255, 255, 255):
        hud.items.append(Box(hud.screen, f"#{bytes(tint).hex()}", "multiply"))
    for balloon, cell in balloons:
        _draw_balloon(hud, balloon, cell)
    if party.transferred_at is not None and (dark := party.transferred_at + _ARRIVAL_TICKS - hud.tick) > 0:
        hud.cover(f"#{255 * dark // _ARRIVAL_TICKS:02x}000000")
    if (fade := stage.fade.at(hud.tick))[0]:
        hud.cover(f"#{bytes(fade).hex()}")
    for shown in stage.pictures:
        _draw_picture(hud, shown)


def _draw_balloon(hud: Hud, balloon: Balloon, cell: Rect) -> None:
    """It hangs below someone in sight where the screen's edge or a panel would cut it off."""
    sign, colour = _SIGNS.get(balloon.sign, _SIGNS["surprise"])
    hangs = cell.y - _BALLOON_HEIGHT * hud.scale < hud.ceiling and cell.bottom > hud.screen.y
    hud.pin(OrderedPair(cell.x + cell.width // 2, max(cell.bottom, hud.ceiling) if hangs else cell.y))
    top = 3 if hangs else -_BALLOON_HEIGHT
    for rect, fill in ((Rect(-8, top, 17, 14), SHADOW), (Rect(-7, top + 1, 15, 12), "#ffffff")):
        hud.box(Rect(rect.x + 1, rect.y, rect.width - 2, rect.height), fill)
        hud.box(Rect(rect.x, rect.y + 1, rect.width, rect.height - 2), fill)
    hud.box(Rect(-1, top - 2 if hangs else top + 14, 3, 2), SHADOW)
    hud.box(Rect(0, top - 1 if hangs else top + 13, 1, 2), "#ffffff")
    hud.text(sign, 1, top, colour, align="middle", shadow=False)
    hud.pin()


def _draw_picture(hud: Hud, shown: Shown) -> None:
    """One that is larger than the screen is shrunk to fit."""
    opacity = shown.opacity.at(hud.tick)[0] / 255
    found, screen = hud.source_of(shown.picture), hud.screen
    if not (opacity and found):
        return
    if shown.anchor == "fill_the_screen":
        hud.backdrop(shown.picture, opacity)
        return
    path, source = found
    width = min(source.width * hud.scale, scaled_into(source, screen, min).width)
    height = max(1, source.height * width // source.width)

    def offset(spare: int, first: str, last: str) -> int:
        if first in shown.anchor:
            return 0
        return spare if last in shown.anchor else spare // 2

    x, y = offset(screen.width - width, "left", "right"), offset(screen.height - height, "top", "bottom")
    hud.items.append(Image(path, source, Rect(screen.x + x, screen.y + y, width, height), opacity))
