"""Draws the log of quests."""

from collections.abc import Iterator

from engine.model.languages import SETTINGS_CONTEXT
from engine.model.quests import DONE, FAILED, Quest
from engine.rules.menus.listing import Listing
from engine.scene.draw import Rect
from engine.scene.hud import GREY, LINE_STEP, PADDING, Hud
from engine.scene.menus import draw_entries
from engine.scene.passages import SetPassage, draw_set_passage, set_passage
from engine.state.game import Seat
from engine.state.quests import in_the_log, passed_stages, present_stage, standing

_HEADING, _LIST, _PAGE = Rect(4, 4, 312, 22), Rect(4, 28, 118, 208), Rect(124, 28, 192, 208)
_TEXT = Rect(_PAGE.x + PADDING, _PAGE.y + 4, _PAGE.width - 2 * PADDING, 14 * LINE_STEP)
_GAP = LINE_STEP // 2
_TICKS_PER_LINE, _REST = 50, 4  # of a page that is too long; it rests at either end for so many lines


def draw_quest_log(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """The quests at the left, and at the right the page of the one under the cursor."""
    name = listing.entries[cursor].label if listing.entries else ""
    hud.window(_HEADING)
    room = _HEADING.width - 2 * PADDING
    hud.pair(listing.heading, name, _HEADING.x + PADDING, _HEADING.y + 4, room, hud.skin.accent)
    draw_entries(hud, _LIST, listing.entries, cursor)
    hud.window(_PAGE)
    if listing.entries:
        _draw_page(hud, [each for each in _page_of(hud, in_the_log(hud.transaction)[cursor]) if each.lines])


def _page_of(hud: Hud, quest: Quest) -> Iterator[SetPassage]:
    """What is to be done comes first, so that it is in sight however long the rest is."""

    def passage(text: str, colour: str = "", context: str = quest.id) -> SetPassage:
        return set_passage(hud, hud.voice.passage(context, text, _TEXT.width), colour)

    terms = hud.project.settings.terms
    if stage := present_stage(hud.transaction, quest):
        yield passage(stage.text, hud.skin.accent)
    elif end := {DONE: terms.done, FAILED: terms.failed}.get(standing(hud.transaction, quest.id)):
        yield passage(end, hud.skin.accent, SETTINGS_CONTEXT)
    yield passage(quest.description)
    for stage in passed_stages(hud.transaction, quest):
        yield passage(stage.text, GREY)


def _draw_page(hud: Hud, passages: list[SetPassage]) -> None:
    """One that is too long rolls by itself."""
    height = sum(each.height + _GAP for each in passages) - _GAP
    hidden = max(0, -(-(height - _TEXT.height) // LINE_STEP))
    rolled = max(0, min(hidden, hud.tick // _TICKS_PER_LINE % (hidden + 2 * _REST) - _REST))
    y = _TEXT.y - rolled * LINE_STEP
    for passage in passages:
        draw_set_passage(hud, passage, _TEXT.x, y, _TEXT)
        y += passage.height + _GAP
    if rolled < hidden:
        hud.arrow(_PAGE.x + _PAGE.width // 2, _PAGE.bottom - 6, down=True)
