"""Runs the search within a budget, and puts what it shows into words and recordings."""

import math
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from editor.analysis.finding.places import Place
from editor.analysis.prover.actions import Transition
from editor.analysis.prover.extensions import EXTENSIONS
from editor.analysis.prover.gains import Gains
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import DeadEnd, furthest, maps_reached, obstacles
from editor.analysis.prover.search import MisplacedTrustError, Plan, Search, Situation
from editor.analysis.prover.witness import recorded
from engine.model.played import played
from engine.model.project import Project
from engine.model.recordings import CANCEL, Assume, Pick, Recording, SetOff, Walk
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, new_game
from engine.session.playtesting.step_words import step_words
from engine.session.replay.menu_driver import StuckError
from engine.storage.collector import collector_slowed
from engine.storage.progress import Progress, no_progress

Verdict = Literal["finishable", "softlock", "unfinishable", "unknown"]
SECONDS = 60
_MOST_SOFTLOCKS, _MOST_AFTER_THE_FIRST = 5, 100
ASSUMPTIONS = (
    "Battles are won.",
    "Gold can be earned, so the party can always pay.",
    "Chance can fall either way.",
    "In a game with battles or traps, an item can be used up at any time.",
)


@dataclass(frozen=True)
class Finding:
    """Something that the game allows, with the way to it."""

    title: str
    steps: tuple[str, ...]
    recording: Recording
    obstacles: tuple[tuple[str, Place], ...] = ()

    def as_json(self) -> dict[str, object]:
        fields = {"title": self.title, "steps": self.steps, "obstacles": [text for text, _ in self.obstacles]}
        return fields | {"recording": self.recording.model_dump(mode="json", exclude_defaults=True)}


@dataclass
class Proof:
    verdict: Verdict = "unknown"
    summary: str = ""
    walkthrough: Finding | None = None
    softlocks: list[Finding] = field(default_factory=list)
    furthest: Finding | None = None
    assumptions: list[str] = field(default_factory=lambda: list(ASSUMPTIONS))
    notes: list[str] = field(default_factory=list)
    out_of_time: bool = False

    @property
    def findings(self) -> list[Finding]:
        return [*self.softlocks, *filter(None, (self.furthest, self.walkthrough))]

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "assumptions": self.assumptions,
            "notes": self.notes,
            "walkthrough": self.walkthrough and self.walkthrough.as_json(),
            "softlocks": [each.as_json() for each in self.softlocks],
            "furthest": self.furthest and self.furthest.as_json(),
        }

    def __str__(self) -> str:
        lines = [f"{self.verdict}: {self.summary}", *self.notes]
        for finding in self.findings:
            lines += ["", finding.title, *(f"  {n}. {step}" for n, step in enumerate(finding.steps, 1))]
            lines += (f"  ! {text}" for text, _ in finding.obstacles)
        if self.assumptions:
            lines += ["", "Assumed:", *(f"  {each}" for each in self.assumptions)]
        return "\n".join(lines)


class _OutOfTimeError(Exception):
    pass


class _Prover:
    def __init__(self, project: Project, seconds: float, progress: Progress) -> None:
        self._project, self._seconds, self._progress = project, seconds, progress
        self._began, self._calls, self._doing = time.monotonic(), 0, "Looking for an ending"
        self._allowed = seconds
        self._proof = Proof()
        self._model = Model(project, self._spend, EXTENSIONS)
        self._gains = Gains(self._model, self._spend)
        self._search = Search(self._model, self._gains, self._spend)
        self._walkthrough: list[Transition] | None = None
        self._faults: set[str] = set()  # that real play has met

    def _spend(self) -> None:
        self._calls += 1
        if self._calls % 16 == 1:
            spent = time.monotonic() - self._began
            self._progress(self._doing, int(min(spent, self._seconds) * 10), int(self._seconds * 10))
            if spent >= self._allowed:
                raise _OutOfTimeError

    def run(self) -> Proof:
        proof = self._proof
        try:
            lost = self._searched()
        except _OutOfTimeError:
            lost, proof.out_of_time = None, True
        self._allowed, self._doing = math.inf, "Replaying what was found"
        doubts = [f"{spot}, which the prover does not follow" for spot in self._model.blind_spots]
        placeholders = sorted(self._model.trials.ticks.placeholders)
        doubts += (f"{place} comes to a placeholder" for place in placeholders)
        try:
            if self._walkthrough:
                proof.walkthrough = self._finding("Walkthrough", self._walkthrough)
            if lost is not None:
                self._judge(lost)
        except StuckError as error:
            doubts.append(f"what the search found could not be replayed: {error}")
        proof.notes += (f"Fault: {fault}" for fault in sorted(self._faults)[:5])
        if lost is None or doubts:
            self._give_up(doubts or [f"the {self._seconds:g} s ran out"])
        return proof

    def _give_up(self, doubts: list[str]) -> None:
        proof = self._proof
        shown = "An ending can be reached" if proof.walkthrough else "No ending was found"
        if proof.walkthrough and not proof.softlocks:
            shown += f", and no softlock was found in {self._search.judged:,} situations"
        proof.verdict = "unknown"
        proof.summary = f"Nothing is proved, since {'; and '.join(doubts[:3])}. {shown}."

    def _searched(self) -> list[tuple[Situation, list[DeadEnd]]]:
        """Those that cannot reach an ending, once the gains that this rests on have stood the test."""
        while True:
            self._search = search = Search(self._model, self._gains, self._spend)
            try:
                self._doing = "Looking for an ending"
                beginnings = search.beginnings()
                winnable = any(map(search.wins, beginnings))
                self._keep_walkthrough()
                if self._gains.distrust_the_harmful():
                    continue
                self._doing = "Looking for softlocks"
                lost = self._softlocks() if winnable else beginnings
                explained = [(each, search.dead_ends) for each in lost if not search.wins(each, afresh=True)]
                if not self._gains.distrust_the_harmful():
                    self._keep_walkthrough()
                    return explained
            except MisplacedTrustError:
                continue

    def _keep_walkthrough(self) -> None:
        if self._search.walkthrough:
            self._walkthrough = self._search.steps_of(self._search.walkthrough) or self._walkthrough

    def _softlocks(self) -> list[Situation]:
        """One for each event or step that leads to any."""
        found: dict[object, Situation] = {}
        last_turn = None
        try:
            for turn, situation in enumerate(self._search.softlocks()):
                if situation:
                    step = situation.plan[-1]
                    assert isinstance(step, Transition)
                    found.setdefault(self._words_for(step), situation)
                    last_turn = last_turn or turn + _MOST_AFTER_THE_FIRST
                    self._allowed = self._seconds / 4  # the rest is for making sure of them
                if len(found) == _MOST_SOFTLOCKS or turn == last_turn:
                    break
        except _OutOfTimeError:
            if not found:
                raise
        finally:
            self._allowed = self._seconds
        return list(found.values())

    def _words_for(self, step: Transition) -> str:
        action, project = step.action, self._project
        picks = [d for d in step.outcome.answers if isinstance(d, Pick) and d.key not in (CANCEL, "leave")]
        answer = f", picking {' › '.join(f'“{pick.label}”' for pick in picks)}" if picks else ""
        where = project.maps[action.spot.where.map_id].label
        target = action.way and project.maps[action.spot.where.map_id].beside(action.cell, action.way)
        sites = [site for site in action.sites if site.cell != action.cell or action.kind != "push"]
        if action.by:
            return action.by.words(action) + answer
        if action.kind == "throw":
            return f"using up “{project.items[action.what].label}” in a battle"
        if action.kind in ("start", "use", "meet"):
            words = {"start": "the opening", "use": "the party menu", "meet": f"a battle on {where}"}
            return words[action.kind] + answer
        if sites:
            site = next((each for each in sites if each.cell == target), sites[0])
            return f"“{site.holder.thing.label}” on {where}{answer}"
        return f"going {action.way} from {action.cell.x}, {action.cell.y} on {where}"

    def _judge(self, lost: list[tuple[Situation, list[DeadEnd]]]) -> None:
        proof = self._proof
        if proof.walkthrough and not lost:
            proof.verdict = "finishable"
            proof.summary = "An ending can be reached from everywhere that the player can get to."
        elif proof.walkthrough:
            failures = []
            for situation, dead_ends in lost:
                try:
                    steps = self._steps_of(situation.plan)
                    title = f"Softlock after {self._words_for(steps[-1])}"
                    proof.softlocks.append(self._finding(title, steps, dead_ends))
                except StuckError as error:
                    failures.append(error)
            if not proof.softlocks:  # one that can be replayed is proof enough
                raise failures[0]
            proof.verdict = "softlock"
            proof.summary = "An ending can be reached, but the player can also get stuck for good."
        else:
            dead_ends = [end for _, ends in lost for end in ends]
            reached, maps = maps_reached(dead_ends) | self._model.trials.maps, self._project.maps
            proof.verdict = "unfinishable"
            count = f"{len(reached)} of {len(maps)}"
            proof.summary = f"No ending can be reached. The party gets onto {count} maps."
            if missed := sorted(maps[key].label for key in maps.keys() - reached):
                more = " and more" if len(missed) > 12 else ""
                proof.notes.append(f"Never reached: {', '.join(missed[:12])}{more}.")
            if dead_ends:
                steps = self._steps_of(furthest(dead_ends)[0].plan)
                proof.furthest = self._finding("As far as one gets", steps, dead_ends)

    def _steps_of(self, plan: Plan) -> list[Transition]:
        if (steps := self._search.steps_of(plan)) is None:
            raise StuckError("no way leads from one of its steps to the next")
        return steps

    def _finding(self, title: str, steps: list[Transition], dead_ends: Sequence[DeadEnd] = ()) -> Finding:
        recording, told, faults = recorded(self._model, self._project, steps, title[:200], self._spend)
        self._faults |= faults
        blocking = obstacles(self._model, dead_ends) if dead_ends else []
        words = _readable(self._project, told, self._model.relevance.holders)
        return Finding(title, words, recording, tuple(blocking))


def _readable(project: Project, recording: Recording, holders: Container[str]) -> tuple[str, ...]:
    """Without what was only passed on the way, and without the waypoints but for landings and the last."""
    lines, aboard, start = [], False, project.settings.start
    steps = [each for each in recording.steps if not isinstance(each, Assume)]
    if start and steps == [Walk(map=start.map, cell=start.position)]:
        return ()
    for each in steps:
        if not isinstance(each, Walk) or (aboard and not each.aboard) or each is recording.steps[-1]:
            idle = isinstance(each, SetOff) and each.source not in holders
            if not idle:
                lines.append(step_words(project, each))
        aboard = getattr(each, "aboard", aboard)
    return tuple(lines)


def prove(project: Project, seconds: float = SECONDS, progress: Progress = no_progress) -> Proof:
    """`seconds` bounds the search. What it found is replayed afterwards."""
    project = played(project)
    try:
        new_game(project)
    except CannotStartError as error:
        return Proof("unfinishable", f"The game cannot start. {error}")
    if is_played_in_turns(project):
        cause = "the game is played in turns, and the prover follows neither dice nor rival pieces"
        return Proof("unknown", f"Nothing is proved, since {cause}.", assumptions=[])
    with collector_slowed():
        return _Prover(project, seconds, progress).run()
