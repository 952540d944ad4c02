"""Dialogue that no player can ever see. Only what is proved is reported."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from editor.analysis.finding.map_uses import all_uses
from editor.analysis.progression.causes import Causes
from editor.analysis.progression.coverage import hard_to_follow, slow_to_follow
from editor.analysis.progression.easy_battles import with_easy_battles
from editor.analysis.progression.goals import Goal, place_of
from editor.analysis.progression.noting_model import NotingModel, passed_by, with_steps_noted
from editor.analysis.progression.probes import every_line, has_other_endings, is_automatic
from editor.analysis.progression.unseen_problems import Unseen, UnseenLines, text_of
from editor.analysis.prover.budget import Budget, OutOfTimeError
from editor.analysis.prover.footprints import Fact, read_by
from editor.analysis.prover.proof import SECONDS, unfollowed
from editor.analysis.scripts import calls_in
from engine.commands.graph import Node, graph_of
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import Project
from engine.model.scripts import SpecialEvent, Trigger
from engine.model.search import reachable
from engine.model.tiles import Tileset
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, new_game
from engine.rules.events.addresses import Holder, scripts_of
from engine.state.threads import Address
from engine.storage.collector import collector_slowed
from engine.storage.progress import Progress, no_progress

_FEW_TRIALS = 1000  # with fewer, a play is looked for to every line


def _run_outside_the_search(project: Project) -> set[str]:
    """The shared events that battles, items, menus or the background may run.

    A search plays those only as far as progress needs it.
    """
    callers = (use for use in all_uses(project) if use.kind is Kind.EVENT)
    called = {use.target for use in callers if not isinstance(use.trail[0], Map | SpecialEvent | Tileset)}
    for holder, line, node in every_line(project):
        called.update(node.calls if _is_parallel(holder, line) else ())
    events = project.events
    return set(reachable(called, lambda key: calls_in([events[key]]) if key in events else ()))


def _is_parallel(holder: Holder, line: Address) -> bool:
    return holder.pages[line.page].trigger is Trigger.PARALLEL


def _batches(project: Project, lines: list[Address], automatic: set[Address]) -> Iterator[list[Address]]:
    """All at once. If that is left open, what the player sets off, and the rest, map by map."""
    yield lines
    groups = defaultdict(list)
    for line in lines:
        groups[line in automatic, place_of(project, line.source).map_id or ""].append(line)
    if len(groups) > 1:
        yield from (groups[key] for key in sorted(groups))


def _gathered(project: Project, lines: list[Address]) -> Iterator[list[Address]]:
    """A line with the later ones of its block, and those in their blocks."""
    groups: dict[Address, list[Address]] = {}
    for line in lines:
        blocks = (replace(line, path=line.path[:depth], number=0) for depth in range(len(line.path) + 1))
        around = next((each for each in blocks if each in groups), replace(line, number=0))
        can_be_jumped_to = graph_of(scripts_of(project, line.source)[line.page]).labels
        groups.setdefault(line if can_be_jumped_to else around, []).append(line)
    yield from groups.values()


def _facts_asked(project: Project, holder: Holder, line: Address, node: Node) -> set[Fact]:
    """By its page, and by the commands that it stands in."""
    asking = (holder.pages[line.page].condition, *node.trail[:-1])
    return {fact for each in asking for fact in read_by(each, project)}


def _goal(project: Project, line: Address) -> Goal:
    return Goal("", place_of(project, line.source), (line,))


def _never_played(model: NotingModel, numbers: set[int]) -> set[int]:
    """Those of the steps that are proved not to happen, once a play has been found for each of the others."""
    left = sum(1 << number for number in numbers)
    while left:
        analysis = model.ended_by(lambda outcome: bool(passed_by(outcome) & left))  # noqa: B023
        if (way := analysis.walkthrough()) is None:
            return {number for number in numbers if left >> number & 1 and analysis.is_settled}
        left &= ~passed_by(way[-1].outcome)
    return set()


class _Search:
    def __init__(
        self, project: Project, budget: Budget, automatic: set[Address], guarded: set[Address]
    ) -> None:
        """The `guarded` lines are those behind conditions about more than one fact."""
        self._project, self._budget, self._automatic, self._guarded = project, budget, automatic, guarded
        self.judged, self.never = set[Address](), set[Address]()

    def judge(self, lines: list[Address]) -> None:
        """As many as it can. Raises OutOfTimeError."""
        for batch in _batches(self._project, lines, self._automatic):
            if self.judged.issuperset(lines):
                return
            if not self._judge_together(batch) and batch is lines and not self._judge_together([]):
                return  # the game itself cannot be followed

    def _judge_together(self, lines: list[Address]) -> bool:
        game = with_steps_noted(self._project, [_goal(self._project, line) for line in lines], ends=False)
        model = NotingModel(with_easy_battles(game) or game, self._budget.spend)
        if unfollowed(model) or model.try_everything():
            return False
        ran = {number for tried in model.tried for number in tried.ran}
        self.judged.update(lines)
        self.never.update(line for number, line in enumerate(lines) if number not in ran)
        # That search may have put facts together that exclude each other.
        is_small = len(model.tried) < _FEW_TRIALS
        doubtful = {n for n in ran - model.cut_short() if is_small or lines[n] in self._guarded}
        if model.survey.has_clocks:  # what runs in the background is not played anew in each trial
            doubtful = {
                n for n in doubtful if lines[n] not in self._automatic and lines[n].source not in game.events
            }
        self.never.update(lines[number] for number in _never_played(model, doubtful))
        return True


def unseen_dialogue(project: Project, seconds: float = SECONDS, progress: Progress = no_progress) -> Unseen:
    """`seconds` bounds the searches together, and again the one for the causes."""
    project = played(project)
    spoken = [(holder, line, node) for holder, line, node in every_line(project) if text_of(node.command)]
    try:
        new_game(project)
    except CannotStartError:
        return Unseen((), len(spoken))
    if not spoken or has_other_endings(project) or is_played_in_turns(project):
        return Unseen((), len(spoken))
    left_out = hard_to_follow(project) | _run_outside_the_search(project) | project.troops.keys()
    lines, slow = (
        [line for holder, line, _ in spoken if holder.id not in left_out and not _is_parallel(holder, line)],
        slow_to_follow(project),
    )
    automatic = {line for holder, line, _ in spoken if is_automatic(holder, line.page)}
    guarded = {each[1] for each in spoken if len(_facts_asked(project, *each)) > 1}
    search = _Search(project, budget := Budget(seconds, progress), automatic, guarded)
    with suppress(OutOfTimeError), collector_slowed():
        search.judge([line for line in lines if line.source not in slow])
        budget.allowed = min(seconds, budget.spent + seconds / 10)
        search.judge([line for line in lines if line.source in slow])
    found = []
    if groups := list(_gathered(project, [line for line in lines if line in search.never])):
        goals = [_goal(project, group[0]) for group in groups]
        causes = Causes(project, goals, seconds, progress)
        for group, goal in zip(groups, goals, strict=True):
            found.append(
                UnseenLines(group[0], len(group), " ".join(each.text for each in causes.of(goal)[:2]))
            )
    return Unseen(tuple(found), len(spoken) - len(search.judged))
