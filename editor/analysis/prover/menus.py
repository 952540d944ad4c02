"""What the party menu's entries mean to a proof. The title's events keep nothing, and so mean nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.analysis.prover.footprints import Fact, read_by
from engine.model.menu_entries import OWN_EVENT, PartyMenuEntry, key_of
from engine.model.project import Project

USING = "@using"  # no entry has this key
_USED_ENTRIES = ("items", "abilities", "equipment", "formation")


class EntryGroup(NamedTuple):
    """Entries that do the same. As pages do, each has a condition."""

    id: str  # their key in the menu
    label: str
    pages: tuple[PartyMenuEntry, ...]
    asks: frozenset[Fact]  # what decides whether they are shown

    @property
    def can_be_followed(self) -> bool:
        """Whether they go only by what a proof keeps track of, and not by the party's cell, say."""
        return all(fact.about not in ("unfollowed", "anything", "own") for fact in self.asks)


def _group(project: Project, key: str, label: str, entries: Iterable[PartyMenuEntry]) -> EntryGroup:
    pages = tuple(entries)
    return EntryGroup(
        key, label, pages, frozenset(f for each in pages for f in read_by(each.condition, project))
    )


def event_entries(project: Project) -> list[EntryGroup]:
    """One group for each shared event that the menu can run."""
    by_key: dict[str, list[PartyMenuEntry]] = {}
    for entry in project.settings.party_menu.entries:
        if entry.does == OWN_EVENT:
            by_key.setdefault(key_of(entry), []).append(entry)
    return [_group(project, key, f"the menu entry “{same[0].name}”", same) for key, same in by_key.items()]


def using_entries(project: Project) -> EntryGroup:
    """Those through which the party is looked after, if they have a condition."""
    entries = project.settings.party_menu.entries
    guarded = (entry for entry in entries if entry.does in _USED_ENTRIES and entry.condition)
    return _group(project, USING, "the menu entry for items, abilities or equipment", guarded)
