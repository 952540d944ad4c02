"""The game's progression: what opens what, what is optional and what can be missed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from editor.analysis.progression.chart_data import Chart, ChartStep
from editor.analysis.progression.easy_battles import run_in_battles, with_easy_battles
from editor.analysis.progression.goals import Goal, map_goal
from editor.analysis.progression.needs import StepNeeds
from editor.analysis.progression.noting_model import NotingModel, passed_by, with_steps_noted
from editor.analysis.progression.probes import has_other_endings
from editor.analysis.progression.questions import can_be_missed, can_be_skipped
from editor.analysis.progression.steps import StoryStep, story_steps
from editor.analysis.prover.actions import ActionOutcome, Transition
from editor.analysis.prover.budget import Budget, OutOfTimeError
from editor.analysis.prover.proof import SECONDS
from engine.commands.graph import graph_of
from engine.model.played import played
from engine.model.project import Project
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, new_game
from engine.rules.events.addresses import scripts_of
from engine.state.threads import Address
from engine.storage.collector import collector_slowed
from engine.storage.progress import Progress, no_progress


def _numbers_in(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits).bit_length() - 1
        bits ^= lowest


def _comes_before(project: Project, first: Goal, second: Goal) -> bool:
    return all(any(_stands_above(project, one, other) for one in first.lines) for other in second.lines)


def _stands_above(project: Project, earlier: Address, later: Address) -> bool:
    """In the same script, where nothing can go round it."""
    depth, way = len(earlier.path), (*later.path, (later.number, ""))
    if (earlier.source, earlier.page) != (later.source, later.page) or later.path[:depth] != earlier.path:
        return False
    is_straight = not graph_of(scripts_of(project, later.source)[later.page]).labels
    return is_straight and earlier != later and earlier.number <= way[depth][0]


class _Charting:
    def __init__(self, project: Project, budget: Budget) -> None:
        self._project, self._budget = project, budget
        self._steps = story_steps(project)
        game = with_steps_noted(project, [step.goal for step in self._steps], ends=True)
        easy = with_easy_battles(game)
        self._has_easy_battles = easy is not None
        self._model = NotingModel(easy or game, budget.spend)
        self._count = len(self._steps)
        keys = sorted(project.maps.keys() - project.rule_maps)
        self._maps = {key: self._count + number for number, key in enumerate(keys)}
        self._steps += (
            StoryStep(project.maps[key].label, "The party gets here", "map", map_goal(project, key))
            for key in keys
        )
        self._endings = {number for number, step in enumerate(self._steps) if step.kind == "ending"}
        self._needs: dict[int, int] = {}
        self._helpers: dict[int, int] = {}
        self._shown: list[int] = []
        self._at_the_end: set[int] = set()  # they may happen in the very script that ends the game
        self._optional: dict[int, bool] = {}
        self._missable: dict[int, bool] = {}
        self._notes: list[str] = []

    def charts(self) -> Iterator[Chart]:
        """Each knows more than the one before."""
        self._budget.doing = "Finding what opens what"
        try:
            doubts = self._model.try_everything(self._endings)
        except OutOfTimeError:
            yield Chart(
                notes=(f"The {self._budget.seconds:g} s ran out before there was a chart.",), out_of_time=True
            )
            return
        in_battles = run_in_battles(self._project)
        unnoted = {n for n in self._endings if self._steps[n].goal.lines[0].source in in_battles}
        for each in self._model.tried:
            each.ran.update(unnoted if any(outcome.spot is None for outcome in each.outcomes) else ())
        self._at_the_end = self._model.cut_short()
        self._find_needs()
        if doubts:
            note = f"This chart is not proved, since {doubts[0]}. There may be other ways than it shows."
            yield Chart(self._chart().steps, (note,), is_proved=False)
            return
        yield self._chart()
        try:
            with_marks = self._marks()
            yield from (self._chart() for _ in with_marks)
        except OutOfTimeError:
            self._notes.append("The time ran out before all was known. Choose a step to ask about it.")
            yield self._chart()._replace(out_of_time=True)

    def _find_needs(self) -> None:
        needs, steps = StepNeeds(self._model, self._maps), self._steps
        by_source: dict[str, list[int]] = defaultdict(list)
        for number, step in enumerate(steps[: self._count]):
            by_source[step.goal.lines[0].source].append(number)
        own = [0] * self._count
        for numbers in by_source.values():
            for later in numbers:
                own[later] = sum(1 << each for each in numbers)
                for earlier in numbers if later in needs.of else ():
                    if _comes_before(self._project, steps[earlier].goal, steps[later].goal):
                        needs.of[later] |= 1 << earlier
        self._needs, self._helpers = needs.of, needs.helpers(own)
        maps = sum(1 << number for number in self._maps.values())
        # A map is shown where a step opens it, and not for following from another map.
        opened = (
            n for n in self._maps.values() if n in self._needs and self._nearest(self._needs[n]) & ~maps
        )
        self._shown = [*range(self._count), *opened]

    def _nearest(self, needs: int) -> int:
        """Without those that another of them needs."""
        implied = 0
        for each in _numbers_in(needs):
            implied |= self._needs.get(each, 0)
        return needs & ~implied

    def _chart(self) -> Chart:
        places = {number: place for place, number in enumerate(self._shown)}
        shown, steps = sum(1 << number for number in self._shown), []
        for number in self._shown:
            needs = self._needs.get(number, 0)
            helpers = _numbers_in(self._helpers.get(number, 0) & shown & ~needs)
            steps.append(
                ChartStep(
                    *self._steps[number],
                    needs=tuple(places[each] for each in _numbers_in(self._nearest(needs & shown))),
                    helped_by=tuple(
                        places[each] for each in helpers if not self._needs.get(each, 0) >> number & 1
                    ),
                    never=number not in self._needs,
                    optional=self._optional.get(number),
                    missable=self._missable.get(number),
                )
            )
        return Chart(tuple(steps), tuple(self._notes), has_easy_battles=self._has_easy_battles)

    def _passes(self, number: int) -> Callable[[ActionOutcome], bool]:
        if number < self._count:
            return lambda outcome: bool(passed_by(outcome) >> number & 1)
        key = self._steps[number].goal.place.map_id
        return lambda outcome: outcome.spot is not None and outcome.spot.where.map_id == key

    def _marks(self) -> Iterator[None]:
        """It pauses whenever it has learnt something. The latest steps come first, as they settle others."""
        possible = sorted(
            (n for n in self._shown if n in self._needs), key=lambda n: -self._needs[n].bit_count()
        )
        self._budget.doing = "Finding what is optional"
        if way := self._model.analysis(lambda each: each).walkthrough():
            self._note_way(way, possible)
            required, endings = -1, self._endings.intersection(possible)
            for ending in endings:
                required &= self._needs[ending] | 1 << ending
            self._optional |= dict.fromkeys(_numbers_in(required if endings else 0), False)
            yield
            for number in (number for number in possible if number not in self._optional):
                self._ask_if_optional(number, possible)
                yield
        else:
            self._notes.append("No ending was reached, so no step is marked as required or optional.")
            yield
        self._budget.doing = "Finding what can be missed"
        for number in possible:
            if (
                number not in self._missable
                and self._optional.get(number) is not False
                and number in self._needs
            ):
                self._ask_if_missable(number)
                yield

    def _note_way(self, way: list[Transition], possible: list[int]) -> None:
        for number in set(possible) - self._at_the_end:
            if not any(map(self._passes(number), (step.outcome for step in way))):
                self._optional[number] = True

    def _seconds_left(self) -> float:
        self._budget.spend()
        return max(0, self._budget.allowed - self._budget.spent)

    def _ask_if_optional(self, number: int, possible: list[int]) -> None:
        if number in self._at_the_end:
            reply = can_be_skipped(
                self._project, self._steps[number].goal, self._seconds_left(), self._waiting
            )
            is_required = reply.verdict == "no"
            self._optional |= {number: True} if reply.verdict == "yes" else {}
        else:
            passes = self._passes(number)
            analysis = self._model.analysis(lambda each: None if passes(each) else each)
            if way := analysis.walkthrough():
                self._note_way(way, possible)
            is_required = way is None and analysis.is_settled
        if is_required:
            self._optional |= dict.fromkeys(_numbers_in(self._needs[number] | 1 << number), False)

    def _waiting(self, *_: object) -> None:
        with suppress(OutOfTimeError):  # the question has its own time
            self._budget.spend()

    def _ask_if_missable(self, number: int) -> None:
        if number in self._at_the_end:
            reply = can_be_missed(
                self._project, self._steps[number].goal, self._seconds_left(), self._waiting
            )
            self._missable |= {} if reply.verdict == "unknown" else {number: reply.verdict == "yes"}
            return
        analysis = self._model.ended_by(self._passes(number))
        if analysis.walkthrough() is None:
            if analysis.is_settled:
                del self._needs[number]
        elif next(analysis.softlocks(), None):
            self._missable[number] = True
        elif analysis.is_settled:  # then what it needs can always be done too
            self._missable |= dict.fromkeys(_numbers_in(self._needs[number] | 1 << number), False)


def charts(project: Project, seconds: float = SECONDS, progress: Progress = no_progress) -> Iterator[Chart]:
    """First what opens what, and then the same with more and more of the steps marked."""
    project = played(project)
    try:
        new_game(project)
    except CannotStartError as error:
        yield Chart(notes=(f"The game cannot start. {error}",))
        return
    if is_played_in_turns(project) or has_other_endings(project):
        yield Chart(notes=("The prover follows neither a game in turns, nor one that a plug-in ends.",))
        return
    with collector_slowed():
        yield from _Charting(project, Budget(seconds, progress)).charts()
