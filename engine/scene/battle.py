"""Draws a battle: the enemies in a row, what is happening above them, and the party below."""

from collections.abc import Sequence

from engine.rules.menus.listing import Listing
from engine.scene.draw import Rect
from engine.scene.hotspots import mark_entry
from engine.scene.hud import BLUE, GREEN, LINE_STEP, RED, SHADOW, WIDTH, Hud, in_view
from engine.scene.menus import draw_ailments, draw_entries, draw_passage, lines_of, passage_room
from engine.state.battle import FOES, PARTY, Battle, Beat, Fighter

_GROUND = 148
_TALLEST = 112
_NO_PICTURE = Rect(0, 0, 32, 32)
_HIT_TICKS = 18
_OPENING_TICKS = 16
ORDERS = Rect(4, 162, 84, 75)
BATTLE_LIST = Rect(4, 86, 176, 75)
MESSAGE = Rect(4, 4, 312, 74)  # at its tallest
NAME_ROOM = 62
_ROW = 17


def draw_battle(hud: Hud, battle: Battle, listing: Listing | None, cursor: int) -> None:
    """`listing` is that of the open menu, while the player gives an order."""
    beat = battle.beats[0] if battle.beats else None
    fighters, since = beat.fighters if beat else battle.fighters, hud.tick - battle.beat_at
    entry = listing.entries[cursor] if listing and listing.entries else None
    aim = entry.fighter if entry else None
    hud.cover("#1c2038")
    hud.backdrop(battle.background)
    places = _draw_foes(hud, fighters, beat, since, aim)
    places |= _draw_party(hud, fighters, beat, since, battle.queue[0] if listing else None, aim)
    if listing:
        _mark_targets(hud, listing, places)
    if listing and listing.layout == "orders":
        draw_entries(hud, ORDERS, listing.entries, cursor, step=13)
    elif listing and listing.layout == "battle_list":
        draw_entries(hud, BATTLE_LIST, listing.entries, cursor, step=13)
    text = entry.help if entry else ""
    if beat:
        text = beat.text
    elif entry and aim is not None:
        text = text or entry.label
    if text:
        # A message is gone too soon to scroll, so its window grows.
        rows = len(lines_of(hud, text, *passage_room(MESSAGE)))
        draw_passage(hud, MESSAGE._replace(height=9 + rows * (LINE_STEP - 1)), text)
    if (bright := battle.began + _OPENING_TICKS - hud.tick) > 0:
        hud.cover(f"#{255 * bright // _OPENING_TICKS:02x}f6f1e3")


def _mark_targets(hud: Hud, listing: Listing, places: dict[int, Rect]) -> None:
    """Unless some are out of sight, as in a large party, for which there are arrow buttons."""
    if all(entry.fighter in places for entry in listing.entries):
        for number, entry in enumerate(listing.entries):
            mark_entry(hud, places[entry.fighter or 0], number)


def _struck(beat: Beat | None, number: int, since: int) -> bool:
    return beat is not None and beat.about == number and beat.change < 0 and since < _HIT_TICKS


def _jolt(since: int) -> int:
    return (2, 0, -2, 0)[since // 2 % 4]


def _draw_change(hud: Hud, beat: Beat | None, number: int, since: int, x: int, y: int) -> None:
    if beat and beat.about == number and beat.change:
        colour = GREEN if beat.change > 0 else "#ffffff"
        hud.text(f"{beat.change:+}", x, y - min(since, 20) // 2, colour, align="middle", size=2)


def _draw_foes(
    hud: Hud, fighters: Sequence[Fighter], beat: Beat | None, since: int, aim: int | None
) -> dict[int, Rect]:
    """They keep their size unless the row, or one of them, would not fit. Returns where each is."""
    places = {}
    enemies = {n: hud.project.enemies.get(f.record) for n, f in enumerate(fighters) if f.side == FOES}
    pictures = {n: enemy.picture if enemy else None for n, enemy in enemies.items()}
    sources = {n: (hud.source_of(picture) or ("", _NO_PICTURE))[1] for n, picture in pictures.items()}
    widths = {n: source.width * min(1, _TALLEST / source.height) for n, source in sources.items()}
    shrink = min(1, (WIDTH - 4 * len(widths) - 8) / (sum(widths.values()) or 1))
    gap = min(14, (WIDTH - sum(widths.values()) * shrink) / (len(widths) + 1))
    left = (WIDTH - sum(widths.values()) * shrink - gap * (len(widths) - 1)) / 2
    for number, source in sources.items():
        fighter, width = fighters[number], max(1, round(widths[number] * shrink))
        height, struck = max(1, source.height * width // source.width), _struck(beat, number, since)
        rect = Rect(round(left) + _jolt(since) * struck, _GROUND - height, width, height)
        left += width + gap
        places[number] = rect.widened(2).united(Rect(rect.x, _GROUND - 24, width, 32))
        concerned = beat is not None and beat.about == number
        opacity: float = 1
        if not (fighter.hp or (concerned and beat and beat.change)):
            opacity = max(0, 1 - since / 20) if concerned else 0
        if not opacity:
            continue
        middle = rect.x + width // 2
        if hud.source_of(pictures[number]):
            hud.picture(pictures[number], rect, opacity, 0.9 * (1 - since / _HIT_TICKS) * struck)
        else:
            hud.window(rect)
            hud.text(fighter.name[:1], middle, rect.y + height // 2 - 6, align="middle")
        bar = min(40, max(16, width - 4))
        hud.box(Rect(middle - bar // 2 - 1, _GROUND + 2, bar + 2, 5), SHADOW)  # or it is lost on grass
        hud.bar(middle - bar // 2, _GROUND + 3, bar, fighter.hp, fighter.max_hp)
        draw_ailments(hud, fighter.ailments, rect.x, rect.y - 13, max(width, 40))
        if number == aim:
            hud.pointer(rect.x - 7, rect.y + height // 2 - 6)
        _draw_change(hud, beat, number, since, middle, rect.y + height // 2 - 12)
    return places


def _draw_party(
    hud: Hud, fighters: Sequence[Fighter], beat: Beat | None, since: int, acting: int | None, aim: int | None
) -> dict[int, Rect]:
    """Returns the rows of those who are in sight."""
    places = {}
    count = sum(fighter.side == PARTY for fighter in fighters)
    focus = next((n for n in (aim, beat and beat.about, acting) if isinstance(n, int) and n < count), 0)
    rect = Rect(90, ORDERS.y, 226, ORDERS.height)
    hud.window(rect)
    for row, number in enumerate(in_view(count, focus, 4)):
        fighter, y, struck = fighters[number], rect.y + 3 + row * _ROW, _struck(beat, number, since)
        x = rect.x + 14 + _jolt(since) * struck
        places[number] = Rect(rect.x, y, rect.width, _ROW)
        if struck:
            hud.box(Rect(rect.x + 3, y, rect.width - 6, _ROW), f"#90{RED[1:]}")
        colour = hud.colour_for(lit=number == acting, dimmed=not fighter.hp)
        if fighter.ailments and hud.tick // 50 % 2:
            draw_ailments(hud, fighter.ailments, x, y + 1, NAME_ROOM)
        else:
            hud.text(fighter.name, x, y + 1, colour, room=NAME_ROOM)
        hud.pair(hud.voice.term("hp"), f"{fighter.hp}/{fighter.max_hp}", x + 66, y, 80, colour)
        hud.bar(x + 66, y + 12, 80, fighter.hp, fighter.max_hp)
        hud.pair(hud.voice.term("mp"), str(fighter.mp), x + 154, y, 50, colour)
        hud.bar(x + 154, y + 12, 50, fighter.mp, fighter.max_mp, BLUE)
        if number == aim:
            hud.pointer(rect.x + 6, y + 1)
        _draw_change(hud, beat, number, since, rect.x - 32, y)  # beside the row, not under a foe
    return places
