"""Draws a list of saved games, with a picture of the one under the cursor.

No picture is stored. The saved game itself is drawn, and this screen then hides what overhangs its frame.
"""

from dataclasses import replace

from engine.model.project import Project
from engine.rules.menus.listing import Listing
from engine.rules.reconcile import reconciled
from engine.scene.draw import Box, Rect
from engine.scene.hud import LINE_STEP, PADDING, SHADOW, Hud
from engine.scene.menus import HELP, draw_entries, draw_passage
from engine.state.game import GameState, Seat
from engine.state.slots import SLOT_LISTS
from engine.state.stage import Stage
from engine.storage.states import load_state

_HEADING, _LIST, _FACTS = Rect(4, 4, 312, 22), Rect(4, 28, 172, 170), Rect(178, 132, 138, 66)
PICTURE = Rect(180, 30, 134, 99)


class SavedGamePictures:
    """Keeps the last one, since a menu shows it for many frames."""

    def __init__(self) -> None:
        self._source: tuple[Project, str] | None = None
        self._game: GameState | None = None

    def on_show(self, project: Project, state: GameState, seat: int) -> GameState | None:
        """The saved game that the seat's menu is to show a picture of, if any."""
        if seat or state.seats[0].top_menu not in SLOT_LISTS:
            return None
        text = next((slot.picture for slot in state.slots if slot.picture), "")
        if not (self._source and self._source[0] is project and self._source[1] == text):
            self._source, self._game = (project, text), _posed(project, text) if text else None
        return self._game


def _posed(project: Project, text: str) -> GameState | None:
    """Fitted to the project, and with nothing over its map."""
    try:
        saved = reconciled(project, load_state(text.encode()))
    except Exception:  # loading it will tell why, and the list must still be drawn
        return None
    stage = replace(saved.seats[0].stage, fade=Stage().fade, pictures=())
    party = replace(saved.party(), transferred_at=None)
    seats = (replace(saved.seats[0], stage=stage), *saved.seats[1:])
    return replace(saved, seats=seats, entities=saved.entities.set(party.id, party))


def draw_slots(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """It covers the whole screen, but for a picture that has been drawn at `PICTURE`."""
    entry = listing.entries[cursor]
    if hud.shows_saved_game:
        _cover_all_but(hud, hud.placed(PICTURE))
    else:
        hud.cover(SHADOW)
    for inset, colour in ((2, SHADOW), (1, hud.skin.border)):
        x, y, width, height = PICTURE.widened(inset)
        for side in (
            (x, y, width, 1),
            (x, y + height - 1, width, 1),
            (x, y, 1, height),
            (x + width - 1, y, 1, height),
        ):
            hud.box(Rect(*side), colour)
    hud.window(_HEADING)
    hud.text(
        listing.heading,
        _HEADING.x + PADDING,
        _HEADING.y + 4,
        hud.skin.accent,
        room=_HEADING.width - 2 * PADDING,
    )
    draw_entries(hud, _LIST, listing.entries, cursor)
    hud.window(_FACTS)
    for row, (label, value, *_) in enumerate(entry.facts):
        hud.pair(label, value, _FACTS.x + PADDING, _FACTS.y + 4 + row * LINE_STEP, _FACTS.width - 2 * PADDING)
    draw_passage(hud, HELP, seat.menus[-1].note, hud.skin.accent)


def _cover_all_but(hud: Hud, hole: Rect) -> None:
    screen = hud.screen
    for part in (
        screen._replace(height=hole.y - screen.y),
        screen._replace(y=hole.bottom, height=screen.bottom - hole.bottom),
        hole._replace(x=screen.x, width=hole.x - screen.x),
        hole._replace(x=hole.right, width=screen.right - hole.right),
    ):
        if part.width > 0 and part.height > 0:
            hud.items.append(Box(part, SHADOW))
