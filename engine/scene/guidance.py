"""What guides a player: the title's line of keys, the menu button and the mark on a destination."""

from collections.abc import Sequence

from engine.model.font import LINE_HEIGHT, text_width
from engine.model.geometry import OrderedPair
from engine.scene.draw import Box, Drawn, Image, Rect, Text
from engine.scene.hotspots import CANCEL, draw_key_cap, mark_button
from engine.scene.hud import HEIGHT, SHADOW, WIDTH, Hud
from engine.state.hints import name_of_key
from engine.state.pointer import Destination
from engine.state.positions import position_of

_BUTTON = Rect(-17, 2, 15, 15)  # from the screen's top right corner


def title_hint(hud: Hud) -> str:
    """How to play with the device in use. A designer leaves a part out by emptying its term."""
    hints, term = hud.hints, hud.voice.term
    if hints.points:
        return term(f"{hints.device}_hint")
    move = name_of_key(hints, "move", term)
    parts = ("move_hint", move), ("ok_hint", hints.ok), ("menu_hint", hints.back), ("run_hint", hints.run)
    return " · ".join(filter(None, (term(part, name=key) for part, key in parts)))


def draw_title_hint(hud: Hud) -> None:
    """Along the bottom, on a band that keeps it readable over any picture."""
    if text := title_hint(hud):
        hud.pin("bottom")
        band = hud.placed(Rect(0, HEIGHT - 13, WIDTH, 13))
        hud.items.append(Box(band._replace(x=hud.screen.x, width=hud.screen.width), f"#a0{SHADOW[1:]}"))
        hud.text(text, WIDTH // 2, HEIGHT - 13, room=WIDTH - 4, align="middle")


def draw_menu_button(hud: Hud, others: Sequence[Drawn]) -> None:
    """At the top right, or as far below as clears the `others`, unless the menu is turned off."""
    if "menu" in hud.transaction.globals.turned_off:
        return
    hud.pin(OrderedPair(hud.screen.right, hud.ceiling))
    taken = [area for area in map(_area_of, others) if area]
    places = (_BUTTON.moved(0, down) for down in range(0, HEIGHT // 2, _BUTTON.height + 2))
    rect = next((each for each in places if not any(map(hud.placed(each).clipped, taken))), _BUTTON)
    draw_key_cap(hud, rect)
    for row in range(3):
        hud.box(Rect(rect.x + 4, rect.y + 4 + 3 * row, rect.width - 8, 1), hud.skin.accent)
    mark_button(hud, rect.widened(2), CANCEL)


def _area_of(item: Drawn) -> Rect | None:
    if isinstance(item, Text):
        size = text_width(item.text, item.font), LINE_HEIGHT
        return Rect(item.x, item.y, *(round(side * item.scale) for side in size))
    if isinstance(item, Image):
        return item.target
    return item.rect if isinstance(item, Box) else None


def draw_destination(hud: Hud, destination: Destination) -> None:
    """Four corners that pulse around the cell."""
    party, shown = hud.party, hud.party_shown
    if shown is None or destination.map_id != party.map_id:
        return
    game_map = hud.project.maps[party.map_id]
    x, y = position_of(party, game_map, hud.tick, shown.width // game_map.cell_size.x)
    goal = game_map.nearest_image(destination.goal.cell, party.current_location)
    cell = shown.moved(goal.x * shown.width - x, goal.y * shown.height - y)
    thick, arm = hud.pixels(1), max(2, min(cell.width, cell.height) // 4)
    cell = cell.widened(-thick * (hud.tick // 10 % 2))
    for shift, colour in ((thick, SHADOW), (0, hud.skin.accent)):
        for width, height in ((arm, thick), (thick, arm)):
            for left in (cell.x, cell.right - width):
                for top in (cell.y, cell.bottom - height):
                    hud.items.append(Box(Rect(left + shift, top + shift, width, height), colour))
