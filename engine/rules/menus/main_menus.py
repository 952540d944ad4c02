"""The title and the party menu, which hold the entries that the designer has chosen."""

from collections.abc import Iterable
from typing import get_args

from engine.model.languages import SETTINGS_CONTEXT
from engine.model.menu_entries import InPartyMenu, OnTitle
from engine.rules.menus.built_in_entries import BUILT_IN
from engine.rules.menus.listing import Entry, Listing, Screen, menu


def _entries(screen: Screen, names: Iterable[str]) -> list[Entry]:
    return [entry for name in names if name in BUILT_IN and (entry := BUILT_IN[name](screen))]


@menu
def title(screen: Screen) -> Listing:
    settings = screen.project.settings
    name = screen.voice.line(SETTINGS_CONTEXT, settings.name)
    entries = _entries(screen, get_args(OnTitle))
    return Listing("title", entries, name, picture=settings.title_picture, cancel=None)


@menu
def party(screen: Screen) -> Listing:
    return Listing("party", _entries(screen, get_args(InPartyMenu)), shows_gold=True)
