"""Puts a seat's open screens over its map."""

from engine.rules.menus import listing_of
from engine.rules.menus.listing import Listing, Screen
from engine.rules.modes import mode_of
from engine.scene.battle import draw_battle
from engine.scene.battle_stage import draw_battle_stage
from engine.scene.buttons import add_menu_buttons, add_script_buttons, add_spare_buttons
from engine.scene.countdown import draw_timer
from engine.scene.dialogue import draw_dialogue
from engine.scene.game_over import draw_game_over
from engine.scene.guidance import draw_destination, draw_menu_button, draw_title_hint
from engine.scene.hud import Hud, ModeWithPanel, OpenList
from engine.scene.hud_elements import draw_hud_elements
from engine.scene.menus import LAYOUTS
from engine.scene.movies import draw_movie
from engine.scene.notices import draw_autosave_sign, draw_banner, draw_health, draw_notice
from engine.scene.popups import has_menu_button
from engine.scene.quest_log import draw_quest_log
from engine.scene.slots import draw_slots
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Seat
from engine.state.screens import END_SCREENS
from engine.state.title import shows_the_title

_HP_SHOWN_TICKS = 2 * TICKS_PER_SECOND
_OVER_THE_MAP = ("choices", "entry")  # the layouts that belong to a dialogue
_DIMMED = "#9014121c"
_LAYOUTS = LAYOUTS | {"quest_log": draw_quest_log, "slots": draw_slots}


def covers_the_map(seat: Seat) -> bool:
    return bool(seat.battle or seat.first_menu in END_SCREENS or shows_the_title(seat))


def draw_interface(hud: Hud, seat: Seat, player: int = 0, map_scale: int = 1) -> None:
    """`player` is who looks at it, if they may be watching another seat."""
    if seat.prompt and seat.prompt.movie:
        draw_movie(hud, seat.prompt.movie)
        return
    listing, cursor = None, 0
    if seat.menus:
        listing, cursor = listing_of(Screen(hud.transaction, hud.seat, seat.menus[-1]))
        hud.open_menu = OpenList(len(listing.entries), cursor, seat.menus[-1].first_shown)
    if seat.destination:
        draw_destination(hud, seat.destination)
    below = len(hud.items)
    _draw_screens(hud, seat, listing, cursor, map_scale)
    if seat.battle or not seat.menus or (listing and listing.layout in _OVER_THE_MAP):
        _draw_popups(hud, seat)
    if not seat.battle and isinstance(mode := mode_of(hud.transaction.globals), ModeWithPanel):
        mode.draw_panel(hud, seat, player)
    if listing:
        add_menu_buttons(hud, listing)
    if hud.hints.points and not seat.occupied:
        add_spare_buttons(hud)
    if seat.top_menu == "title":
        draw_title_hint(hud)
    elif has_menu_button(hud) and not seat.occupied:
        if seat.threads or seat.hold:
            add_script_buttons(hud)
        if not seat.threads:
            draw_menu_button(hud, hud.items[below:])


def _draw_screens(hud: Hud, seat: Seat, listing: Listing | None, cursor: int, map_scale: int) -> None:
    if seat.battle:
        draw_battle(hud, seat.battle, None if seat.in_battle_script else listing, cursor)
        draw_battle_stage(hud, seat.stage, seat.battle, map_scale)
        hud.pin()
        if not seat.in_battle_script:
            return
    elif covers_the_map(seat) and not hud.shows_saved_game:
        hud.cover("#14121c")
        hud.backdrop(hud.project.settings.title_picture if shows_the_title(seat) else None)
    elif listing and listing.layout not in _OVER_THE_MAP and hud.is_see_through and not hud.shows_saved_game:
        hud.cover(_DIMMED)  # a bright map would show through the menu, and make it hard to read
    beneath = len(hud.items)
    if seat.prompt:
        draw_dialogue(hud, seat.prompt)
    if listing and seat.top_menu == "game_over" and not listing.picture:
        hud.pin()
        draw_game_over(hud, listing.heading, hud.tick - seat.menus[-1].numbers[0])
    elif listing:
        hud.pin("bottom" if listing.layout in _OVER_THE_MAP else "centre")
        _LAYOUTS[listing.layout](hud, listing, cursor, seat)
    if hud.project.hud and not seat.battle:  # it lies under those windows, but has to know where they are
        windows, hud.items = hud.items[beneath:], hud.items[:beneath]
        draw_hud_elements(hud, seat)
        hud.items += windows


def _draw_popups(hud: Hud, seat: Seat) -> None:
    """Each makes way for those before it, so the ones that last longest come first."""
    if timer := hud.transaction.globals.timer:
        draw_timer(hud, timer)
    if seat.away or covers_the_map(seat):
        return
    changed_at = hud.party.hp_changed_at
    if changed_at is not None and hud.tick < changed_at + _HP_SHOWN_TICKS and not seat.menus:
        draw_health(hud)
    if seat.notices:
        draw_notice(hud, seat)
    if seat.stage.banner:
        draw_banner(hud, seat.stage.banner)
    if hud.has_autosaved:
        draw_autosave_sign(hud)
