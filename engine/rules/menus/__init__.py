"""The game's menus. Importing a module registers those that it declares."""

from engine.model.geometry import Compass
from engine.model.recordings import CANCEL
from engine.rules.menus import (
    asking,
    fighting,
    formation,
    key_binding,
    main_menus,
    members,
    options,
    shopping,
    system,
)
from engine.rules.menus.listing import MENUS, Listing, Screen
from engine.state.game import Input
from engine.state.notes import Picked
from engine.state.pointer import PointedEntry
from engine.state.title import UNMOVED
from engine.state.transaction import Transaction

_DOWN = {Compass.NORTH: -1, Compass.SOUTH: 1}
_ANY_WAY = _DOWN | {Compass.WEST: -1, Compass.EAST: 1}


def listing_of(screen: Screen) -> tuple[Listing, int]:
    """With its cursor, which stays within a list that has grown shorter. It is `UNMOVED` if on no entry."""
    listing = MENUS[screen.menu.name](screen)
    cursor = listing.opens_on if screen.menu.cursor == UNMOVED else screen.menu.cursor
    return listing, UNMOVED if cursor is None else max(0, min(cursor, len(listing.entries) - 1))


def work_menu(transaction: Transaction, seat: int, keys: Input) -> None:
    """Gives this tick's keys to the seat's topmost menu."""
    if keys.entry and not _point_at(Screen(transaction, seat, transaction.seats[seat].menus[-1]), keys.entry):
        return
    if not (keys.direction or keys.action or keys.cancel or keys.text):
        return
    screen = Screen(transaction, seat, transaction.seats[seat].menus[-1])
    listing, cursor = listing_of(screen)
    screen.update(note="")
    if listing.takes and listing.takes(keys):
        screen.sound("cursor")
    elif keys.cancel:
        if listing.cancel:
            screen.sound("cancel")
            transaction.tell(seat, _cancelled(screen, listing))
            close = screen.back if listing.cancel == "back" else listing.cancel
            close()
    elif cursor == UNMOVED:
        if keys.direction in _DOWN:
            screen.update(cursor=0 if keys.direction is Compass.SOUTH else len(listing.entries) - 1)
            screen.sound("cursor")
    elif keys.action:
        choose = listing.entries[cursor].choose if listing.entries else None
        screen.sound("confirm" if choose else "refuse")
        if choose:
            transaction.tell(seat, _picked(screen, listing, cursor))
            choose()
    elif keys.direction and len(listing.entries) > 1:
        ways = _ANY_WAY if listing.layout in ("targets", "sheet") else _DOWN
        if keys.direction in ways:
            screen.update(cursor=(cursor + ways[keys.direction]) % len(listing.entries), first_shown=None)
            screen.sound("cursor")


def _point_at(screen: Screen, pointed: PointedEntry) -> bool:
    """Returns whether there is such an entry. A listing that `takes` keys is told before its cursor moves."""
    listing, cursor = listing_of(screen)
    if not 0 <= pointed.number < len(listing.entries):
        return False
    if pointed.number != cursor:
        if listing.takes:
            listing.takes(Input(screen.seat, entry=pointed))
        screen.update(note="")
        screen.sound("cursor")
    screen.update(cursor=pointed.number, first_shown=max(0, min(pointed.first_shown, pointed.number)))
    return True


def _picked(screen: Screen, listing: Listing, cursor: int) -> Picked:
    entry = listing.entries[cursor]
    label = "".join(each.label for each in listing.entries) if listing.layout == "entry" else entry.label
    return Picked(screen.menu.name, entry.key, label, cursor, len(listing.entries), entry.quantity)


def _cancelled(screen: Screen, listing: Listing) -> Picked:
    """Where cancelling chooses an entry, it counts as that one."""
    same = (n for n, entry in enumerate(listing.entries) if entry.choose is listing.cancel)
    return next((_picked(screen, listing, n) for n in same), Picked(screen.menu.name, CANCEL))
