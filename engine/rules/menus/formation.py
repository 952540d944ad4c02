"""The menu in which the player puts the party in order."""

from functools import partial

from engine.rules.menus.listing import Choose, Entry, Listing, Screen, key_for, menu
from engine.state.belongings import set_members


@menu
def formation(screen: Screen) -> Listing:
    """Its word, once one member is picked, is the id of the one who is to change places."""
    members = screen.party.members
    first = next((n for n, member in enumerate(members) if member.id in screen.menu.words), None)

    def chooser(second: int) -> Choose | None:
        if first is None:
            return partial(screen.update, words=(members[second].id,))
        order = list(members)
        order[first], order[second] = order[second], order[first]

        def swap() -> None:
            set_members(screen.transaction, screen.seat, order)
            screen.update(words=())

        would_vanish = members[0].sprite and not order[0].sprite  # the leader is the one seen on the map
        return None if would_vanish else swap

    entries = [
        Entry(screen.voice.name(each), chooser(n), key=key_for(each)) for n, each in enumerate(members)
    ]
    heading = screen.term("formation")
    if first is None:
        return Listing("members", entries, heading, screen.term("formation_who"))
    put_back = partial(screen.update, words=())
    return Listing(
        "members", entries, heading, screen.term("formation_with"), member=members[first], cancel=put_back
    )
