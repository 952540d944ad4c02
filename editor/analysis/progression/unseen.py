"""Dialogue that no player can ever see. Only what is proved is reported."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from editor.analysis.finding.map_uses import all_uses
from editor.analysis.progression.causes import Causes
from editor.analysis.progression.coverage import coverage, hard_to_follow, slow_to_follow
from editor.analysis.progression.easy_battles import with_easy_battles
from editor.analysis.progression.goals import Goal, place_of
from editor.analysis.progression.probes import every_line, has_other_endings, is_automatic, probed
from editor.analysis.progression.unseen_problems import Unseen, UnseenLines, text_of
from editor.analysis.prover.footprints import Fact, read_by
from editor.analysis.prover.proof import SECONDS, prove
from editor.analysis.scripts import calls_in
from engine.commands.endings import Ending
from engine.commands.graph import Node, graph_of
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import Project
from engine.model.scripts import SpecialEvent
from engine.model.search import reachable
from engine.model.tiles import Tileset
from engine.rules.entities.population import CannotStartError, new_game
from engine.rules.events.addresses import Holder, scripts_of
from engine.state.threads import Address
from engine.storage.progress import Progress, no_progress


def _run_outside_the_search(project: Project) -> set[str]:
    """The shared events that battles, items or menus may run. A search leaves out what it need not play."""
    callers = (use for use in all_uses(project) if use.kind is Kind.EVENT)
    called = {use.target for use in callers if not isinstance(use.trail[0], Map | SpecialEvent | Tileset)}
    events = project.events
    return set(reachable(called, lambda key: calls_in([events[key]]) if key in events else ()))


def _batches(project: Project, lines: list[Address], automatic: set[Address]) -> Iterator[list[Address]]:
    """All at once. If that is left open, what the player sets off, and the rest, map by map."""
    yield lines
    groups = defaultdict(list)
    for line in lines:
        groups[line in automatic, place_of(project, line.source).map_id or ""].append(line)
    if len(groups) > 1:
        yield from (groups[key] for key in sorted(groups))


def _gathered(project: Project, lines: list[Address], are_nested: bool) -> Iterator[list[Address]]:
    """A line with the later ones of its block, and if they `are_nested` with those in their blocks too."""
    groups: dict[Address, list[Address]] = {}
    for line in lines:
        depths = range(0 if are_nested else len(line.path), len(line.path) + 1)
        blocks = (replace(line, path=line.path[:depth], number=0) for depth in depths)
        around = next((each for each in blocks if each in groups), replace(line, number=0))
        can_be_jumped_to = graph_of(scripts_of(project, line.source)[line.page]).labels
        groups.setdefault(line if can_be_jumped_to else around, []).append(line)
    yield from groups.values()


def _facts_asked(project: Project, holder: Holder, line: Address, node: Node) -> set[Fact]:
    """By its page, and by the commands that it stands in."""
    asking = (holder.pages[line.page].condition, *node.trail[:-1])
    return {fact for each in asking for fact in read_by(each, project)}


class _Search:
    def __init__(self, project: Project, seconds: float, progress: Progress) -> None:
        self._project, self._seconds, self._progress = project, seconds, progress
        self._until = time.monotonic() + seconds
        self.judged, self.never = set[Address](), set[Address]()

    def allow_only(self, seconds: float) -> None:
        self._until = min(self._until, time.monotonic() + seconds)

    def _left(self) -> float:
        return self._until - time.monotonic()

    def _goal(self, line: Address) -> Goal:
        return Goal("", place_of(self._project, line.source), (line,))

    def try_all(self, lines: list[Address], automatic: set[Address]) -> None:
        for batch in _batches(self._project, lines, automatic):
            if self.judged.issuperset(lines) or self._left() <= 0:
                return
            if known := coverage(self._project, list(map(self._goal, batch)), self._left(), self._progress):
                self.judged.update(batch)
                self.never.update(line for line in batch if (line,) in known.never)
            elif batch is lines and not coverage(self._project, [], self._left(), self._progress):
                return  # the game itself cannot be followed

    def try_each(self, lines: list[Address]) -> None:
        """`try_all` may have put facts together that exclude each other. Here each line needs a real play."""
        groups = list(_gathered(self._project, lines, are_nested=False))
        while groups and self._left() > 0:
            endings = ((self._goal(group[0]), [Ending(name=str(n))]) for n, group in enumerate(groups))
            copy = probed(self._project, endings)
            proof = prove(with_easy_battles(copy) or copy, self._left(), self._progress, softlocks=False)
            if proof.walkthrough is None:
                if proof.verdict == "unfinishable":
                    self.never.update(line for group in groups for line in group)
                return
            del groups[int(proof.walkthrough.recording.ending or 0)]

    def found(self, lines: list[Address]) -> Iterator[UnseenLines]:
        if groups := list(
            _gathered(self._project, [line for line in lines if line in self.never], are_nested=True)
        ):
            goals = [self._goal(group[0]) for group in groups]
            causes = Causes(self._project, goals, self._seconds, self._progress)
            for group, goal in zip(groups, goals, strict=True):
                yield UnseenLines(group[0], len(group), " ".join(each.text for each in causes.of(goal)[:2]))


def unseen_dialogue(project: Project, seconds: float = SECONDS, progress: Progress = no_progress) -> Unseen:
    """`seconds` bounds the searches together, and again the one for the causes."""
    project = played(project)
    spoken = [(holder, line, node) for holder, line, node in every_line(project) if text_of(node.command)]
    try:
        new_game(project)
    except CannotStartError:
        return Unseen((), len(spoken))
    if not spoken or has_other_endings(project):
        return Unseen((), len(spoken))
    left_out = hard_to_follow(project) | _run_outside_the_search(project) | project.troops.keys()
    lines = [line for holder, line, _ in spoken if holder.id not in left_out]
    search = _Search(project, seconds, progress)
    automatic, slow = (
        {line for holder, line, _ in spoken if is_automatic(holder, line.page)},
        slow_to_follow(project),
    )
    search.try_all([line for line in lines if line.source not in slow], automatic)
    perhaps = search.judged - search.never
    guarded = (each for each in spoken if each[1] in perhaps and len(_facts_asked(project, *each)) > 1)
    search.try_each([line for _, line, _ in guarded])
    search.allow_only(seconds / 10)
    search.try_all([line for line in lines if line.source in slow], automatic)
    return Unseen(tuple(search.found(lines)), len(spoken) - len(search.judged))
