"""What checks share about a project. Results for a record are kept until that record changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any, TypeVar

from editor.analysis.finding.hits import Trail
from editor.analysis.finding.map_uses import all_uses, without_cells
from editor.analysis.foreground import foreground
from editor.analysis.memo import Memo
from editor.analysis.scripts import Callees, E
from editor.analysis.texts import AuthoredText, written_in
from editor.document.edits.record_edits import KINDS
from engine.commands.effects import CommandEffect, Spawns
from engine.commands.graph import Node, graph_of
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.references import Use
from engine.model.scripts import SpecialEvent
from engine.model.search import reachable
from engine.model.troops import Troop
from engine.rules.events.addresses import Holder

T = TypeVar("T")
Key = tuple[Kind | None, str]  # of a record in a table, or SETTINGS
SETTINGS: Key = (None, "")


class RecordFacts:
    """Of the settings or one record. A map's is without its cells, and outlasts painting."""

    def __init__(self, record: Record) -> None:
        self.record = record.swap(tiles=(), overrides=None) if isinstance(record, Map) else record
        self.results: dict[object, tuple[object, list[Any]]] = {}  # by work, each with its context

    @cached_property
    def holders(self) -> list[tuple[Trail, Holder]]:
        """Whatever has pages, each with the trail that ends at it."""
        record = self.record
        if isinstance(record, Map):
            return [((record, thing), thing) for thing in record.paged]
        return [((record,), record)] if isinstance(record, SpecialEvent | Troop) else []

    @cached_property
    def nodes(self) -> list[Node]:
        """The commands of its own scripts that can be reached."""
        scripts = (page.script for _, holder in self.holders for page in holder.pages)
        return [node for script in scripts for node in graph_of(script).nodes]

    @cached_property
    def calls(self) -> frozenset[str]:
        return frozenset([key for node in self.nodes for key in node.calls])

    @cached_property
    def effects(self) -> dict[type[CommandEffect], list[Any]]:
        """Those of its own scripts, by their class."""
        found = defaultdict(list)
        for node in self.nodes:
            for effect in node.effects:
                found[type(effect)].append(effect)
        return dict(found)

    @cached_property
    def texts(self) -> list[AuthoredText]:
        return written_in(self.record)


_known_facts: Memo[RecordFacts] = Memo()
_contexts: Memo[object] = Memo()


def _rests_on(record: Record) -> object:
    return without_cells(record) if isinstance(record, Map) else record


class Survey:
    def __init__(self, project: Project) -> None:
        self.as_stored, self.project = project, played(project)
        self.uses = list(all_uses(project))  # also those in prefabs and playtests
        self.uses_in: dict[Key, list[Use]] = defaultdict(list)
        self._by_kind: dict[Kind, list[Use]] = defaultdict(list)
        root: Record | None = None
        for use in self.uses:
            if use.trail[0] is not root:
                root = use.trail[0]
                own = self.uses_in[(KINDS[type(root)], root.id) if isinstance(root, Named) else SETTINGS]
            own.append(use)
            self._by_kind[use.kind].append(use)
        self.in_play = self._in_play()
        self._facts = [self._facts_of(key) for key in self.in_play]
        _known_facts.keep_only(self.in_play)

    def _in_play(self) -> dict[Key, None]:
        """The settings, the maps, the events that start by themselves, and all that these name in turn."""
        project = self.project
        waiting: list[Key] = [
            SETTINGS,
            *((Kind.MAP, key) for key in sorted(project.maps.keys() - project.rule_maps)),
        ]
        waiting += [(Kind.EVENT, event.id) for event in project.automatic]
        waiting += [(Kind.HUD, key) for key in sorted(project.hud)]
        waiting += [(Kind.LANGUAGE, key) for key in sorted(project.languages)]
        tables = {kind: project.all_of(kind) for kind in TABLES}

        def named_by(key: Key) -> list[Key]:
            return [use[:2] for use in self.uses_in.get(key, ()) if use.target in tables.get(use.kind, ())]

        return dict.fromkeys(reachable(waiting, named_by))

    def _facts_of(self, key: Key) -> RecordFacts:
        record = self.project.all_of(key[0])[key[1]] if key[0] else self.project.settings
        return _known_facts.get(key, _rests_on(record), partial(RecordFacts, record))

    @cached_property
    def _played(self) -> dict[Kind, list[Use]]:
        by_kind = defaultdict(list)
        for key in self.in_play:
            for use in self.uses_in.get(key, ()):
                by_kind[use.kind].append(use)
        return by_kind

    def played(self, kind: Kind) -> list[Use]:
        """The uses of that kind by what is in play."""
        return self._played[kind]

    def effects(self, kind: type[E]) -> list[E]:
        """Those of that very class that the scripts in play may have."""
        return [effect for facts in self._facts for effect in facts.effects.get(kind, ())]

    @cached_property
    def spawned(self) -> set[str]:
        """The entities that are copied."""
        return {effect.who or "" for effect in self.effects(Spawns)}

    def every(self, kind: Kind) -> list[Use]:
        """The uses of that kind, also by what is not in play or only for testing."""
        return self._by_kind[kind]

    def authored(self, *kinds: Kind) -> Iterator[Use]:
        """Also by what is not in play yet, but not by what is only for testing."""
        uses = (use for kind in kinds for use in self.every(kind))
        return (use for use in uses if KINDS.get(type(use.trail[0])) not in FOR_TESTING)

    def each(self, work: Callable[..., Iterable[T]], *context: object) -> list[T]:
        """All that `work(facts, *context)` yields for what is in play.

        It is called again only for a record that has changed, or once the context is no longer equal.
        """
        same = _contexts.get(work, context, lambda: context)  # so that each record compares it by identity
        found: list[T] = []
        for facts in self._facts:
            known = facts.results.get(work)
            if known is None or known[0] is not same:
                foreground.give_way()
                known = facts.results[work] = same, list(work(facts, *context))
            found += known[1]
        return found

    def each_with_callees(self, work: Callable[..., Iterable[T]]) -> list[T]:
        """As `each`, where a record's context is the shared events that it runs."""
        callees, found = Callees(self.project.events), list[T]()
        for facts in self._facts:
            events, known = callees.of(facts.calls), facts.results.get(work)
            if known is None or known[0] != events:
                foreground.give_way()
                known = facts.results[work] = events, list(work(facts, events))
            found += known[1]
        return found
