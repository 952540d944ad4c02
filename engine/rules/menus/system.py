"""Leaving for the title, and the screens that end a game."""

from functools import partial

from engine.rules.menus.listing import Choose, Entry, Listing, Screen, menu
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Request

_RESTART = Request("restart")


def confirmation(screen: Screen, question: str, act: Choose, about: str = "") -> Listing:
    """Asks one of `Terms`, with the cursor on No."""
    entries = [screen.entry("no", screen.back), screen.entry("yes", act)]
    return Listing("list", [entry._replace(help=about) for entry in entries], screen.term(question))


@menu
def to_title(screen: Screen) -> Listing:
    return confirmation(screen, "confirm_title", partial(screen.request, _RESTART))


def _end_screen(screen: Screen, heading: str, text: str = "", picture: str | None = None) -> Listing:
    """For a moment it takes no key, so that one pressed for the last dialogue does not dismiss it."""
    settled = screen.transaction.tick >= screen.menu.numbers[0] + TICKS_PER_SECOND
    entries = [Entry("", partial(screen.request, _RESTART) if settled else lambda: None)]
    return Listing("end_screen", entries, heading, text, picture, cancel=None)


@menu
def game_over(screen: Screen) -> Listing:
    if (picture := screen.project.settings.game_over_picture) in screen.project.pictures:
        return _end_screen(screen, "", picture=picture)
    return _end_screen(screen, screen.term("game_over"))


@menu
def ending(screen: Screen) -> Listing:
    """Its words are the heading, the text and the picture, and its number the tick at which it opened."""
    return _end_screen(screen, *screen.menu.words)
