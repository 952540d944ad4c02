"""Puts a seat's open screens over its map."""

from engine.model.geometry import OrderedPair
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Listing, Screen
from engine.rules.modes import mode_of
from engine.scene.battle import draw_battle
from engine.scene.buttons import add_menu_buttons, add_script_buttons
from engine.scene.countdown import draw_timer
from engine.scene.dialogue import draw_dialogue
from engine.scene.draw import Rect
from engine.scene.guidance import draw_destination, draw_menu_button, draw_title_hint
from engine.scene.hud import Hud, ModeWithPanel, OpenList
from engine.scene.hud_elements import draw_hud_elements
from engine.scene.menus import LAYOUTS
from engine.scene.notices import draw_notice
from engine.scene.quest_log import draw_quest_log
from engine.scene.slots import draw_slots
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Seat
from engine.state.screens import END_SCREENS
from engine.state.title import shows_the_title

_HP_SHOWN_TICKS = 2 * TICKS_PER_SECOND
_LAYOUTS = LAYOUTS | {"quest_log": draw_quest_log, "slots": draw_slots}


def covers_the_map(seat: Seat) -> bool:
    return bool(seat.battle or seat.first_menu in END_SCREENS or shows_the_title(seat))


def draw_interface(hud: Hud, seat: Seat, player: int = 0) -> None:
    """`player` is who looks at it, if they may be watching another seat."""
    listing, cursor = None, 0
    if seat.menus:
        listing, cursor = listing_of(Screen(hud.transaction, hud.seat, seat.menus[-1]))
        hud.open_menu = OpenList(len(listing.entries), cursor, seat.menus[-1].first_shown)
    if seat.destination:
        draw_destination(hud, seat.destination)
    below = len(hud.items)
    _draw_screens(hud, seat, player, listing, cursor)
    timer = hud.transaction.globals.timer
    if timer and (seat.battle or not seat.menus or (listing and listing.layout in ("choices", "entry"))):
        draw_timer(hud, timer, any(each and each.shows_gold for each in (listing, seat.prompt)))
    if listing:
        add_menu_buttons(hud, listing)
    if seat.top_menu == "title":
        draw_title_hint(hud)
    elif hud.hints.points and not (hud.hints.has_own_buttons or seat.occupied):
        if seat.threads or seat.hold:
            add_script_buttons(hud)
        if not seat.threads:
            draw_menu_button(hud, hud.items[below:])


def _draw_screens(hud: Hud, seat: Seat, player: int, listing: Listing | None, cursor: int) -> None:
    if seat.battle:
        draw_battle(hud, seat.battle, listing, cursor)
        return
    if covers_the_map(seat) and not hud.shows_saved_game:
        hud.cover("#14121c")
        hud.backdrop(hud.project.settings.title_picture if shows_the_title(seat) else None)
    if hud.project.hud:
        draw_hud_elements(hud, seat)
    changed_at = hud.party.hp_changed_at
    if changed_at is not None and hud.tick < changed_at + _HP_SHOWN_TICKS and not seat.menus:
        _draw_health(hud)
    if seat.prompt:
        draw_dialogue(hud, seat.prompt)
    if listing:
        hud.pin("bottom" if listing.layout in ("choices", "entry") else "centre")
        _LAYOUTS[listing.layout](hud, listing, cursor, seat)
    if seat.notices and not seat.away:
        draw_notice(hud, seat)
    if isinstance(mode := mode_of(hud.transaction.globals), ModeWithPanel):
        mode.draw_panel(hud, seat, player)


def _draw_health(hud: Hud) -> None:
    if members := hud.party.members[:8]:
        hud.pin(OrderedPair(hud.screen.x, hud.ceiling))
        hud.window(Rect(4, 4, 116, len(members) * 18 + 9))
        for number, member in enumerate(members):
            y = 7 + number * 18
            hud.pair(hud.voice.name(member), f"{member.current_hp}/{member.maximum_hp}", 10, y, 104)
            hud.bar(10, y + 13, 104, member.current_hp, member.maximum_hp)
