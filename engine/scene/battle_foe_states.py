"""Draws how the enemies of a battle are: their bars, buffs and status effects."""

from collections.abc import Sequence

from engine.scene.battle_moment import BattleMoment, ShownFighter, field_of
from engine.scene.battle_panel import icons_of, without_icons
from engine.scene.battle_places import feet_of
from engine.scene.draw import Rect
from engine.scene.hud import ICON_ROOM, ICON_SIDE, RED, SHADOW, Hud
from engine.scene.legible import draw_buffs, rimmed_bar, rimmed_text
from engine.state.battle import FULL_GAUGE, Fighter

_SMALL_FOE = 40  # in height
_BARS_HEIGHT = 7  # of HP and the gauge, with their rims


def draw_foe_states(
    hud: Hud, moment: BattleMoment, foes: dict[int, ShownFighter], members: dict[int, ShownFighter]
) -> dict[int, int]:
    """`foes` go from the back to the front. Returns the top of each, with what is over its head."""
    areas, tops = [each.area for each in (foes | members).values()], {}
    for rank, (number, foe) in enumerate(foes.items()):
        if moment.fighters[number].hp or moment.is_about(number):
            tops[number] = _draw_state(hud, moment, number, foe.area, areas[rank + 1 :])
    return tops


def _draw_state(hud: Hud, moment: BattleMoment, number: int, area: Rect, in_front: Sequence[Rect]) -> int:
    """All is at its feet. What would hide it, or seem to belong to someone in front, goes over its head."""
    fighter, (middle, feet) = moment.fighters[number], feet_of(area)
    width, head = min(40, max(16, area.width - 4)), area.y
    bar = Rect(middle - width // 2, feet + 2, width, 3)
    if is_covered := any(_overlap(bar, each) for each in in_front):
        head = max(field_of(hud).top, head - _BARS_HEIGHT)
        bar = bar._replace(y=head + 1)
    if hud.project.settings.battle_look.shows_enemy_hp:
        rimmed_bar(hud, bar, fighter.hp, fighter.max_hp, RED)  # green is lost on grass
    if number < len(gauges := moment.battle.gauges):
        rimmed_bar(hud, Rect(bar.x, bar.bottom + 1, width, 1), gauges[number], FULL_GAUGE, hud.skin.accent)
    draw_buffs(hud, fighter.buffs, bar.right + 5, bar.y + 1)
    icons = icons_of(hud, fighter, max(1, min(3, area.width // ICON_ROOM)))
    if is_covered or area.height < _SMALL_FOE:
        _draw_statuses(hud, fighter, icons, middle, head - 1)
        return head - ICON_ROOM * bool(icons)
    _draw_statuses(hud, fighter, icons, middle, feet)
    return head


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def _draw_statuses(hud: Hud, fighter: Fighter, icons: Sequence[str], middle: int, bottom: int) -> None:
    for place, icon in enumerate(icons):
        left = middle + (2 * place - len(icons)) * ICON_ROOM // 2 + 1
        at = Rect(left, bottom - ICON_SIDE, ICON_SIDE, ICON_SIDE)
        hud.box(at.widened(1), f"#c0{SHADOW[1:]}")
        hud.icon(icon, at.x, at.y)
    if named := without_icons(hud, fighter):
        status = hud.project.statuses[named[hud.tick // 50 % len(named)].status]
        rimmed_text(hud, hud.voice.name(status), middle, bottom - 13 - ICON_ROOM * bool(icons), status.colour)
