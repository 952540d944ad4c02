"""The player's log of quests."""

from functools import partial

from engine.model.fields import Kind
from engine.model.quests import DONE, FAILED, UNDER_WAY, Quest
from engine.model.references import mention
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.state.quests import current_quest, in_the_log, passed_stages, present_stage, standing

_ENDED = {DONE: "done", FAILED: "failed"}  # their terms


def quests_entry(screen: Screen) -> Entry | None:
    """For the party menu. A game without quests has none."""
    return screen.entry("quests", partial(screen.push, "quests")) if screen.project.quests else None


@menu
def quests(screen: Screen) -> Listing:
    """Choosing one that is under way makes it the current quest.

    The entry under the cursor has what is to be done as its `help`, and the stages passed as its `facts`.
    """
    transaction, voice = screen.transaction, screen.voice
    listed, current = in_the_log(transaction), current_quest(transaction, screen.seat)
    entries = [_entry(screen, quest, quest is current) for quest in listed]
    if not listed:
        return Listing("quest_log", entries, screen.term("quests"))
    cursor = max(0, min(screen.menu.cursor, len(listed) - 1))
    quest = listed[cursor]
    to_do = ""
    if stage := present_stage(transaction, quest):
        to_do = voice.line(quest.id, stage.text)
    elif ended := _ENDED.get(standing(transaction, quest.id)):
        to_do = screen.term(ended)
    passed = [
        (voice.line(quest.id, each.text), "") for each in passed_stages(transaction, quest) if each.text
    ]
    entries[cursor] = entries[cursor]._replace(help=to_do, facts=passed)
    return Listing("quest_log", entries, screen.term("quests"), voice.line(quest.id, quest.description))


def _entry(screen: Screen, quest: Quest, is_current: bool) -> Entry:
    follow = partial(screen.transaction.seats.change, screen.seat, followed_quest=quest.id)
    under_way = standing(screen.transaction, quest.id) == UNDER_WAY
    name, key = screen.voice.name(quest), mention(Kind.QUEST, quest.id)
    return Entry(name, follow if under_way else None, "*" if is_current else "", key=key)
