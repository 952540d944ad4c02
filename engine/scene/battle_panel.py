"""Draws the party's rows at the foot of a battle: faces, names, status icons and gauges."""

from collections.abc import Sequence

from engine.model.characters import Ailment, Character
from engine.model.statistics import own_key
from engine.rules.battle.figures import statuses_of
from engine.scene.battle_moment import BattleMoment, ShownFighter, character_of, field_of
from engine.scene.draw import Image, Rect
from engine.scene.hud import BLUE, ICON_ROOM, ICON_SIDE, RED, SHADOW, Hud, in_view
from engine.scene.legible import draw_buffs
from engine.scene.menus import draw_ailments, entry_room
from engine.state.battle import FULL_GAUGE, PARTY, Fighter

ORDERS, PANEL = Rect(4, 162, 84, 75), Rect(90, 162, 226, 75)
WIDEST_ORDERS = 108
ORDER_TERMS = ("fight", "abilities", "items", "defend", "flee")
NAME_ROOM = 62
ROW = 17
_ROW_MARGINS = 22
_MP_ROOM, _LEAST_GAUGE, _BETWEEN_GAUGES = 43, 22, 5
FACE_WIDTH, _FACE_HEIGHT = 24, 16
_TICKS_FOR_AN_ICON, _TICKS_FOR_A_RESOURCE = 50, 120


def orders_of(hud: Hud) -> Rect:
    """Where the orders lie, beside the panel. They are wider in a game that has long names for them."""
    names = [*map(hud.voice.term, ORDER_TERMS), *map(hud.voice.name, hud.project.ability_types.values())]
    lacking = max(0, max(map(hud.measure, names)) - entry_room(ORDERS.width))
    return ORDERS._replace(
        x=ORDERS.x - field_of(hud).beside, width=min(WIDEST_ORDERS, ORDERS.width + lacking)
    )


def panel_of(hud: Hud) -> Rect:
    """Where it lies. It grows with the screen."""
    left = orders_of(hud).right + PANEL.x - ORDERS.right
    return PANEL._replace(x=left, width=PANEL.right + field_of(hud).beside - left)


def draw_face(hud: Hud, character: Character | None, x: int, y: int, opacity: float = 1) -> list[Image]:
    """The strip of their portrait that has the eyes. Returns it, if they have one."""
    if not (source := hud.source_of(character.portrait if character else None)):
        return []
    path, whole = source
    width = max(1, whole.width * 3 // 5)
    height = max(1, min(whole.height, width * _FACE_HEIGHT // FACE_WIDTH))
    strip = Rect(
        whole.x + (whole.width - width) // 2, whole.y + (whole.height - height) * 3 // 5, width, height
    )
    face = Image(path, strip, hud.placed(Rect(x, y, FACE_WIDTH, _FACE_HEIGHT)), opacity)
    hud.items.append(face)
    return [face]


def icons_of(hud: Hud, fighter: Fighter, most: int) -> list[str]:
    """Of their status effects. If there are more than so many, they take turns."""
    icons = [each.icon for each in statuses_of(hud.project, fighter) if each.icon]
    icons = [icon for icon in icons if icon in hud.project.pictures]
    first = hud.tick // _TICKS_FOR_AN_ICON % len(icons) if len(icons) > most else 0
    return (icons + icons)[first : first + min(most, len(icons))]


def without_icons(hud: Hud, fighter: Fighter) -> list[Ailment]:
    """Those of their status effects that can only be shown by name."""
    statuses = ((each, hud.project.statuses.get(each.status)) for each in fighter.ailments)
    return [each for each, status in statuses if status and status.icon not in hud.project.pictures]


def _draw_name(hud: Hud, fighter: Fighter, x: int, y: int, room: int, colour: str | None) -> None:
    if (named := without_icons(hud, fighter)) and hud.tick // _TICKS_FOR_AN_ICON % 2:
        draw_ailments(hud, named, x, y, room)
        return
    icons = icons_of(hud, fighter, max(1, (room - hud.measure(fighter.name)) // ICON_ROOM))
    hud.text(fighter.name, x, y, colour, room=room - ICON_ROOM * len(icons))
    for place, icon in enumerate(reversed(icons)):
        hud.icon(icon, x + room - ICON_SIDE - place * ICON_ROOM, y)


def _draw_gauge(
    hud: Hud, label: str, value: int, most: int, at: Rect, fill: str | None, ink: str | None
) -> None:
    """What there is no room for is left out: first the maximum, and then the label."""
    whole = f"{value}/{most}"
    shown = whole if fill is None and hud.measure(label + whole) + 4 <= at.width else str(value)
    if hud.measure(label + shown) + 2 <= at.width:
        hud.text(label, at.x, at.y, ink)
    hud.text(shown, at.right, at.y, ink, room=at.width, align="right")
    hud.bar(at.x, at.y + 12, at.width, value, most, fill)


def _draw_gauges(hud: Hud, fighter: Fighter, room: Rect, ink: str | None) -> None:
    others = [(hud.voice.term("mp"), fighter.mp, fighter.max_mp, BLUE)]
    held = [hud.project.statistics[key] for key in sorted(fighter.resources) if key in hud.project.statistics]
    if held:  # there is room for one, so several take turns
        resource = held[hud.tick // _TICKS_FOR_A_RESOURCE % len(held)]
        most = fighter.others.get(own_key(resource.id), 0)
        others.append((hud.voice.name(resource), fighter.resources[resource.id], most, hud.skin.accent))
    width = room.width // (len(others) + 1)
    if len(others) == 1:  # what MP can spare goes to HP, for its maximum
        width = max(width - 14, min(width, _MP_ROOM))
    first = room._replace(width=room.width - len(others) * width)
    _draw_gauge(
        hud, hud.voice.term("hp"), fighter.hp or fighter.escaped_with, fighter.max_hp, first, None, ink
    )
    for place, (label, value, most, fill) in enumerate(others):
        at = Rect(first.right + place * width + _BETWEEN_GAUGES, room.y, width - _BETWEEN_GAUGES, ROW)
        _draw_gauge(hud, label, value, most, at, fill, ink)


def _indent(has_faces: bool) -> int:
    return FACE_WIDTH + 3 if has_faces else 2


def most_name_room(panel_width: int, has_faces: bool, has_resources: bool, number_width: int) -> int:
    """What a row leaves for a name, once its gauges are only as wide as their numbers."""
    gauge = max(_LEAST_GAUGE, number_width) + _BETWEEN_GAUGES
    return panel_width - _indent(has_faces) - _ROW_MARGINS - (2 + has_resources) * gauge


def _room_for_names(hud: Hud, members: Sequence[Fighter], has_faces: bool) -> int:
    """Long names take from the gauges, as long as those can still show their numbers."""
    usual = NAME_ROOM + (panel_of(hud).width - PANEL.width) * 3 // 5
    longest = max((hud.measure(each.name) for each in members), default=0)
    if longest <= usual:
        return usual
    number = hud.measure("0" * max(len(str(max(each.max_hp, each.max_mp))) for each in members))
    has_resources = any(each.resources for each in members)
    return max(usual, min(longest, most_name_room(panel_of(hud).width, has_faces, has_resources, number)))


def draw_panel(hud: Hud, moment: BattleMoment) -> dict[int, ShownFighter]:
    """Returns the faces of those whose rows are in sight."""
    shown, count, beat = {}, len(moment.side(PARTY)), moment.beat
    target = beat.cue.targets[0] if beat and beat.cue and beat.cue.targets else None
    wanted = (moment.aim, target, beat.about if beat else None, moment.choosing)
    focus = next((n for n in wanted if n is not None and n < count), 0)
    characters = [character_of(hud, fighter) for fighter in moment.fighters[:count]]
    has_faces = any(each and each.portrait in hud.project.pictures for each in characters)
    panel = panel_of(hud)
    name_room = _room_for_names(hud, moment.fighters[:count], has_faces)
    hud.window(panel)
    for row, number in enumerate(in_view(count, focus, 4)):
        fighter, y = moment.fighters[number], panel.y + 3 + row * ROW
        x, is_up = panel.x + 11 + moment.jolt(number), number == moment.choosing or moment.is_acting(number)
        if moment.is_struck(number) or is_up:
            tint = f"#90{RED[1:]}" if moment.is_struck(number) else f"#28{hud.skin.accent[-6:]}"
            hud.box(Rect(panel.x + 3, y, panel.width - 6, ROW), tint)
        face = (
            []
            if fighter.escaped_with
            else draw_face(hud, characters[number], x, y, 1 if fighter.hp else 0.35)
        )
        shown[number] = ShownFighter(Rect(x, y, FACE_WIDTH, _FACE_HEIGHT), face, is_small=True)
        draw_buffs(hud, fighter.buffs, x - 2, y + _FACE_HEIGHT // 2)
        x += _indent(has_faces)
        ink = hud.colour_for(lit=number == moment.choosing, dimmed=not (fighter.hp or fighter.escaped_with))
        _draw_name(hud, fighter, x, y + 1 - bool(moment.battle.gauges), name_room, ink)
        if number < len(gauges := moment.battle.gauges):
            hud.box(Rect(x, y + 13, name_room, 2), SHADOW)
            hud.box(
                Rect(x, y + 13, name_room * min(gauges[number], FULL_GAUGE) // FULL_GAUGE, 2), hud.skin.accent
            )
        left = x + name_room + 4
        _draw_gauges(hud, fighter, Rect(left, y, panel.right - 7 + moment.jolt(number) - left, ROW), ink)
        if number == moment.aim:
            hud.pointer(panel.x + 4, y + 1)
    return shown
