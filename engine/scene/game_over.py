"""The screen of a lost game that has no picture of its own: the fallen party in a pool of light."""

from engine.model.geometry import OrderedPair
from engine.scene.battle_members import posed
from engine.scene.draw import Glow, Rect
from engine.scene.hud import RED, WIDTH, Hud
from engine.scene.menus import END_HEADING_ROOM
from engine.state.entities import TICKS_PER_SECOND

_GROUND, _MOST_SHOWN, _APART = 168, 4, 54


def draw_game_over(hud: Hud, heading: str, age: int) -> None:
    """It rises out of the dark, and shows an arrow once it takes a key. `age` is in ticks."""
    members, middle = hud.party.members[:_MOST_SHOWN], WIDTH // 2
    x, y, radius, _ = hud.placed(Rect(middle, _GROUND - 16, 150, 0))
    hud.items.append(Glow(x, y, radius, "#4a1424"))
    for number, member in enumerate(members):
        feet = OrderedPair(middle + (2 * number - len(members) + 1) * _APART // 2, _GROUND + number % 2 * 8)
        if image := posed(hud, member, "weak" if member.current_hp else "fallen", 0, feet):
            hud.items.append(image)
    size = 3 if hud.measure(heading) * 3 <= END_HEADING_ROOM else 2
    hud.text(heading, middle, 56, RED, room=END_HEADING_ROOM, align="middle", size=size)
    if age < TICKS_PER_SECOND:
        hud.cover(f"#{255 - 255 * max(0, age) // TICKS_PER_SECOND:02x}14121c")
    elif age // 30 % 2 == 0:
        hud.arrow(middle, 214, down=True)
