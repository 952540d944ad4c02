"""What the party menu's entries mean to a proof. The title's events keep nothing, and so mean nothing."""

from typing import NamedTuple

from editor.analysis.prover.footprints import Fact, read_by
from engine.model.menu_entries import OWN_EVENT, PartyMenuEntry, key_of
from engine.model.project import Project

USING = "@using"  # no entry has this key


class EntryGroup(NamedTuple):
    """Entries that do the same. As pages do, each has a condition."""

    id: str  # their key in the menu
    label: str
    pages: tuple[PartyMenuEntry, ...]

    @property
    def asks(self) -> frozenset[Fact]:
        """What decides whether they are shown."""
        return frozenset(fact for entry in self.pages for fact in read_by(entry.condition))

    @property
    def can_be_followed(self) -> bool:
        """Whether they go only by what a proof keeps track of, and not by the party's cell, say."""
        return all(fact.about not in ("unfollowed", "anything", "own") for fact in self.asks)


def event_entries(project: Project) -> list[EntryGroup]:
    """One group for each shared event that the menu can run."""
    by_key: dict[str, list[PartyMenuEntry]] = {}
    for entry in project.settings.party_menu.entries:
        if entry.does == OWN_EVENT:
            by_key.setdefault(key_of(entry), []).append(entry)
    return [EntryGroup(key, f"the menu entry “{same[0].name}”", tuple(same)) for key, same in by_key.items()]


def using_entries(project: Project) -> EntryGroup:
    """Those through which items and abilities are used, if they have a condition."""
    entries = project.settings.party_menu.entries
    guarded = (entry for entry in entries if entry.does in ("items", "abilities") and entry.condition)
    return EntryGroup(USING, "the menu entry for items or abilities", tuple(guarded))
