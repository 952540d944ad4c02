"""Draws a battle: the field, what is happening above it, and the party and its menus below."""

from engine.rules.menus.listing import Listing
from engine.scene.battle_animations import draw_animations, draw_overlays
from engine.scene.battle_foe_states import draw_foe_states
from engine.scene.battle_foes import draw_foes
from engine.scene.battle_members import draw_members
from engine.scene.battle_moment import BattleMoment, ShownFighter, field_of, is_from_the_side
from engine.scene.battle_panel import ROW, draw_panel, orders_of, panel_of
from engine.scene.battle_places import feet_of
from engine.scene.battle_stage import stage_the_field
from engine.scene.draw import Rect
from engine.scene.hotspots import mark_entry
from engine.scene.hud import GREEN, HEIGHT, LINE_STEP, Hud
from engine.scene.legible import rimmed_pointer, rimmed_text
from engine.scene.menus import draw_entries, draw_passage, lines_of, passage_room
from engine.scene.victory import draw_victory
from engine.state.battle import Battle

_OPENING_TICKS = 16
BATTLE_LIST = Rect(4, 86, 176, 75)
MESSAGE = Rect(4, 4, 312, 74)  # at its tallest
_BELOW_A_MESSAGE = 28
_MP = "#a8d4ff"
_BOUNCE = (0, 4, 7, 9, 10, 10, 9, 7, 5, 6, 7, 7, 6)  # how high a number is, every other tick


def draw_battle(hud: Hud, battle: Battle, listing: Listing | None, cursor: int) -> None:
    """`listing` is that of the open menu, while the player gives an order."""
    beat = battle.beats[0] if battle.beats else None
    entry = listing.entries[cursor] if listing and listing.entries else None
    choosing = battle.queue[0] if listing and battle.queue else None
    moment = BattleMoment(battle, beat, hud.tick - battle.beat_at, choosing, entry.fighter if entry else None)
    first, top = len(hud.items), field_of(hud).top
    hud.pin("bottom")
    hud.cover("#1c2038")
    hud.backdrop(battle.background)
    foes = draw_foes(hud, moment)
    members = draw_members(hud, moment) if is_from_the_side(hud) else {}
    if shake := stage_the_field(hud, battle, first):
        foes = {number: each.shaken(shake, hud.scale) for number, each in foes.items()}
        members = {number: each.shaken(shake, hud.scale) for number, each in members.items()}
    if battle.spoils:
        draw_victory(hud, battle.spoils, top)
        return
    draw_overlays(hud, moment, members | foes)
    heads = {number: each.area.y for number, each in (members | foes).items()}
    heads |= draw_foe_states(hud, moment, foes, members)
    prompt = hud.transaction.seats[hud.seat].prompt
    rows = {} if prompt else draw_panel(hud, moment)  # it would peek out from behind a script's dialogue
    shown = rows | members | foes
    draw_animations(hud, moment, shown)
    if moment.aim is not None and (aimed := (members | foes).get(moment.aim)):
        rimmed_pointer(hud, feet_of(aimed.area).x, max(top + _BELOW_A_MESSAGE + 8, heads[moment.aim]))
    if listing:
        _draw_menu(hud, listing, cursor, members | foes, rows)
    text = entry.help if entry else ""
    if beat:
        text = beat.text
    elif entry and moment.aim is not None:
        text = text or entry.label
    if text:
        # A message is gone too soon to scroll, so its window grows.
        beside = field_of(hud).beside
        window = MESSAGE._replace(width=MESSAGE.width + 2 * beside).moved(-beside, top)
        lines = len(lines_of(hud, text, *passage_room(window)))
        draw_passage(hud, window._replace(height=9 + lines * (LINE_STEP - 1)), text)
    _draw_number(hud, moment, shown)
    if (bright := battle.began + _OPENING_TICKS - hud.tick) > 0:
        hud.cover(f"#{255 * bright // _OPENING_TICKS:02x}f6f1e3")


def _draw_menu(
    hud: Hud, listing: Listing, cursor: int, figures: dict[int, ShownFighter], rows: dict[int, ShownFighter]
) -> None:
    """Targets are not marked if some are out of sight, as in a large party: there are arrow buttons then."""
    beside, panel = field_of(hud).beside, panel_of(hud)
    if listing.layout == "orders":
        draw_entries(hud, orders_of(hud), listing.entries, cursor, step=13)
    elif listing.layout == "battle_list":
        draw_entries(hud, BATTLE_LIST.moved(-beside, 0), listing.entries, cursor, step=13)
    elif all(entry.fighter in figures or entry.fighter in rows for entry in listing.entries):
        entries = {entry.fighter: place for place, entry in enumerate(listing.entries)}
        for number, (area, *_) in figures.items():
            if number in entries:
                least = Rect(area.x, area.bottom - 24, area.width, 32)
                mark_entry(hud, area if number in rows else area.widened(2).united(least), entries[number])
        for number, (face, *_) in rows.items():
            if number in entries:
                mark_entry(hud, Rect(panel.x, face.y, panel.width, ROW), entries[number])


def _draw_number(hud: Hud, moment: BattleMoment, shown: dict[int, ShownFighter]) -> None:
    beat = moment.beat
    if not (beat and beat.about in shown and (beat.change or beat.mp_change or moment.is_a_miss)):
        return
    area, _, is_small = shown[beat.about]
    x, y = feet_of(area).x, area.y + area.height // 2 - 8
    if is_small:  # beside the row, so that it can still be read
        x, y = panel_of(hud).x - 32, area.y
    y -= _BOUNCE[min(len(_BOUNCE) - 1, max(0, moment.since) // 2)]
    y = max(field_of(hud).top + _BELOW_A_MESSAGE, min(HEIGHT - 26, y))
    if beat.mp_change:
        rimmed_text(hud, f"{beat.mp_change:+} {hud.voice.term('mp')}", x, y, _MP)
        return
    if not beat.change:
        rimmed_text(hud, hud.voice.term("miss"), x, y, "#ffffff")
        return
    hurt = hud.skin.accent if beat.term == "hurt_badly" else "#ffffff"
    rimmed_text(hud, f"{beat.change:+}", x, y, GREEN if beat.change > 0 else hurt, size=2)
