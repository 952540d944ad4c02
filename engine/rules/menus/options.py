"""The options and language menus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from engine.model.geometry import Compass
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.rules.options import set_options
from engine.state.game import Input
from engine.state.options import Options, TextSpeed

_VOLUMES = ("music_volume", "ambience_volume", "fanfare_volume", "sound_volume")
# By the name of a field of `Options`, which is also that of its term: what it can be, from left to right.
_VALUES: dict[str, Sequence[Any]] = {
    **dict.fromkeys(_VOLUMES, range(0, 101, 10)),
    "text_speed": get_args(TextSpeed),
    "always_run": (False, True),
    "full_screen": (False, True),
}
_SIDEWAYS = {Compass.WEST: -1, Compass.EAST: 1}


def options_of(screen: Screen) -> Options:
    """Those of the player who has this menu open."""
    return screen.transaction.seats[screen.seat].options


def change_options(screen: Screen, **changes: Any) -> None:
    """The session sees to it that they are kept."""
    set_options(screen.transaction, screen.seat, replace(options_of(screen), **changes))


def _words(screen: Screen, value: object) -> str:
    if isinstance(value, bool):
        return screen.term("on" if value else "off")
    return f"{value}%" if isinstance(value, int) else screen.term(f"{value}_text")


def _place_of(screen: Screen, name: str) -> int:
    """Of its value among those on offer. A volume from a file may lie between two."""
    values, value = _VALUES[name], getattr(options_of(screen), name)
    return values.index(value) if value in values else round(value / 10)


def _setting(name: str, screen: Screen) -> Entry:
    """On and off change places at once. Anything else opens its list, so that a mouse needs no arrows."""
    value = getattr(options_of(screen), name)
    choose = partial(screen.push, "option", name, cursor=_place_of(screen, name))
    if isinstance(value, bool):
        choose = partial(change_options, screen, **{name: not value})
    return screen.entry(name, choose)._replace(detail=_words(screen, value), adjustable=True)


def _offered_languages(screen: Screen) -> list[tuple[str, str | None]]:
    others = sorted((language.name, language.id) for language in screen.project.languages.values())
    return [(screen.project.settings.language_name, None), *others]


def language_entry(screen: Screen) -> Entry | None:
    """None in a game that has only one."""
    if not screen.project.languages:
        return None
    return screen.entry("language", partial(screen.push, "languages"))


def _language_setting(screen: Screen) -> Entry | None:
    entry, spoken = language_entry(screen), screen.voice.language
    return entry and entry._replace(detail=spoken.name if spoken else screen.project.settings.language_name)


# The rows of the options menu. One that gives None is left out.
ROWS: list[Callable[[Screen], Entry | None]] = [
    *(partial(_setting, name) for name in _VALUES),
    lambda screen: screen.entry("keys", partial(screen.push, "bound_keys")),
    _language_setting,
]


@menu
def options(screen: Screen) -> Listing:
    entries = [entry for row in ROWS if (entry := row(screen))]

    def adjust(keys: Input) -> bool:
        name = entries[min(screen.menu.cursor, len(entries) - 1)].key
        if keys.direction not in _SIDEWAYS or keys.action or keys.cancel or name not in _VALUES:
            return False
        place = _place_of(screen, name) + _SIDEWAYS[keys.direction]
        if 0 <= place < len(_VALUES[name]):
            change_options(screen, **{name: _VALUES[name][place]})
        return True

    return Listing("list", entries, screen.term("options"), takes=adjust)


@menu
def option(screen: Screen) -> Listing:
    """Its word is the name of the option whose values it lists."""
    (name,) = screen.menu.words

    def choose(value: object) -> None:
        change_options(screen, **{name: value})
        screen.back()

    entries = [Entry(_words(screen, each), partial(choose, each), key=str(each)) for each in _VALUES[name]]
    return Listing("list", entries, screen.term(name))


@menu
def languages(screen: Screen) -> Listing:
    def choose(language: str | None) -> None:
        change_options(screen, language=language, language_chosen=True)
        if screen.seat == 0:  # a playtest may have set another since the player last chose this one
            screen.transaction.globals.language = language
        screen.back()

    offered = _offered_languages(screen)
    entries = [Entry(name, partial(choose, key), key=key or "original") for name, key in offered]
    return Listing("list", entries, screen.term("language"))
