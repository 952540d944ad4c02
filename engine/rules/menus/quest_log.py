"""The player's log of quests."""

from functools import partial

from engine.model.fields import Kind
from engine.model.quests import UNDER_WAY, Quest
from engine.model.references import mention
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.state.quests import current_quest, in_the_log, standing


def quests_entry(screen: Screen) -> Entry | None:
    """For the party menu, once a quest has started.

    Not before, since an export or a guest lacks the quests that nothing uses, and must have the same menu.
    """
    return screen.entry("quests", partial(screen.push, "quests")) if in_the_log(screen.transaction) else None


@menu
def quests(screen: Screen) -> Listing:
    """Its entries are those `in_the_log`. Choosing one that is under way makes it the current quest."""
    current = current_quest(screen.transaction, screen.seat)
    entries = [_entry(screen, quest, quest is current) for quest in in_the_log(screen.transaction)]
    return Listing("quest_log", entries, screen.term("quests"))


def _entry(screen: Screen, quest: Quest, is_current: bool) -> Entry:
    follow = partial(screen.transaction.seats.change, screen.seat, followed_quest=quest.id)
    under_way = standing(screen.transaction, quest.id) == UNDER_WAY
    name, key = screen.voice.name(quest), mention(Kind.QUEST, quest.id)
    # With a help, a finger's first tap only shows its page.
    return Entry(name, follow if under_way else None, "*" if is_current else "", help=name, key=key)
