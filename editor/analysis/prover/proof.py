"""Runs the search within a budget, and gives the verdict."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from editor.analysis.prover.battle_footprints import Care
from editor.analysis.prover.battles.extension import more_care_for
from editor.analysis.prover.budget import Budget, OutOfTimeError
from editor.analysis.prover.extensions import EXTENSIONS
from editor.analysis.prover.findings import Finding, finding, words_for
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import DeadEnd, has_an_ending, lack_of_an_ending, maps_reached
from editor.analysis.prover.placeholders import Whither
from editor.analysis.prover.reasons import blind_spots_of, has_surely_no_ending, located, placeholders_of
from editor.analysis.prover.search.analysis import Analysis, Softlock, Steps, start_of
from editor.analysis.prover.search.dead_ends import dead_end, furthest_steps, trails_from
from editor.analysis.prover.search.explorer import ChapterTrail
from editor.analysis.prover.search.roaming import Roamer
from editor.analysis.prover.search.traps import traps
from engine.model.fields import Kind
from engine.model.played import played
from engine.model.project import Project
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, new_game
from engine.session.replay.menu_driver import StuckError
from engine.storage.collector import collector_slowed
from engine.storage.progress import Progress, no_progress

Verdict = Literal["finishable", "softlock", "unfinishable", "unknown"]
SECONDS = 60
_MOST_SOFTLOCKS, _MOST_REASONS, _MOST_DEAD_ENDS = 5, 12, 20
_SHARE_FOR_ROAMING = 0.6
ASSUMPTIONS = ("Chance can fall either way.",)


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
    is_partial: bool = False  # the game has no ending, and the party may get further than was found
    reasons: list[tuple[str, Whither | None]] = field(default_factory=list)  # why it is unknown

    @property
    def findings(self) -> list[Finding]:
        return [*self.softlocks, *filter(None, (self.furthest, self.walkthrough))]

    @property
    def other_notes(self) -> list[str]:
        """Without the first ones, which repeat its `reasons`."""
        return self.notes[max(0, min(len(self.reasons) - 1, _MOST_REASONS)) :]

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
        for each in self.findings:
            lines += ["", each.title, *(f"  {n}. {step}" for n, step in enumerate(each.steps, 1))]
            lines += (f"  ! {text}" for text, _ in each.obstacles)
        if self.assumptions:
            lines += ["", "Assumed:", *(f"  {each}" for each in self.assumptions)]
        return "\n".join(lines)


def unfollowed(model: Model) -> list[str]:
    """What leaves any verdict open, each in words that can follow “since”."""
    return placeholders_of(model) + blind_spots_of(model)


def _given_up(proof: Proof, model: Model, reasons: list[str]) -> Proof:
    """The same findings with no verdict. The reasons come before any that it had."""
    reasons = list(dict.fromkeys((*reasons, *(words for words, _ in proof.reasons))))
    shown = "An ending can be reached" if proof.walkthrough else "No ending was found"
    others = [f"Also: {reason}." for reason in reasons[1:_MOST_REASONS]]
    if len(reasons) > _MOST_REASONS:
        others.append(f"And {len(reasons) - _MOST_REASONS} more.")
    summary, notes = f"Nothing is proved, since {reasons[0]}. {shown}.", others + proof.other_notes
    return replace(proof, verdict="unknown", summary=summary, notes=notes, reasons=located(model, reasons))


class _Prover:
    def __init__(self, model: Model, budget: Budget, softlocks: bool) -> None:
        self._wants_softlocks = softlocks
        self._model, self._budget, self._project = model, budget, model.relevance.project
        self._analysis = Analysis(model, budget.spend)
        self._proof = Proof()
        self._walkthrough: Steps | None = None
        self._softlocks: dict[str, tuple[str, Softlock, list[DeadEnd]]] = {}
        self._furthest: Steps | None = None
        self._dead_ends: list[DeadEnd] = []
        self._is_settled = False

    def run(self) -> Proof:
        proof = self._proof
        # Where more search could not change the verdict, a large game is better told how far it leads.
        is_decided = bool(self._model.blind_spots) or has_surely_no_ending(self._model)
        allowed = self._budget.allowed
        if is_decided:
            self._budget.allowed -= max(0, allowed - self._budget.spent) * _SHARE_FOR_ROAMING
        try:
            self._search()
        except OutOfTimeError:
            proof.out_of_time = not self._is_settled
            if is_decided and not (self._walkthrough or self._furthest):
                self._budget.allowed = allowed
                self._roam()
        self._budget.lift("Replaying what was found")
        reasons = []
        try:
            self._judge()
        except StuckError as error:
            reasons.append(f"what the search found could not be replayed: {error}")
        reasons = blind_spots_of(self._model) + reasons
        proof.notes += (
            f"Fault: {fault}" for fault in sorted({f for each in proof.findings for f in each.faults})[:5]
        )
        if self._is_settled and not reasons:
            return proof
        reasons = reasons or self._why_unsettled()
        if self._model.trials.ticks.placeholders.is_wary or not has_surely_no_ending(self._model):
            return _given_up(proof, self._model, reasons)
        proof.is_partial = True
        proof.summary = proof.summary.replace("gets onto", "gets onto at least")
        proof.notes.append(f"The party may get further, or get stuck elsewhere, since {reasons[0]}.")
        return proof

    def _roam(self) -> None:
        roamer = Roamer(self._model, self._budget.spend)
        with suppress(OutOfTimeError):
            roamer.roam()
        for steps in list(roamer.holds.values())[:_MOST_SOFTLOCKS]:
            cause = words_for(self._project, steps[-1])
            self._softlocks[cause] = f"Held for ever after {cause}", Softlock(steps, steps[-1]), []
        if roamer.furthest and roamer.furthest[-1].outcome.spot is None:
            self._walkthrough = roamer.furthest
        else:
            self._furthest = roamer.furthest

    def _search(self) -> None:
        analysis, budget = self._analysis, self._budget
        self._walkthrough = analysis.walkthrough()
        if self._walkthrough is None:
            self._is_settled = analysis.is_settled
            explorer = analysis.latest
            trails = trails_from(explorer, analysis.openings(explorer))
            self._dead_ends = [dead_end(each.chapter) for each in trails]
            self._furthest = furthest_steps(self._model, trails, budget.spend)
            if self._wants_softlocks and not (has_an_ending(self._model) or self._model.blind_spots):
                self._look_for_traps(trails)
            return
        self._is_settled = not self._wants_softlocks
        if self._is_settled:
            return
        budget.doing = "Looking for softlocks"
        for softlock in analysis.softlocks():
            self._is_settled = True
            budget.allowed = min(budget.allowed, max(budget.seconds / 4, budget.spent + 1))
            self._keep("Softlock after", softlock)
            if len(self._softlocks) == _MOST_SOFTLOCKS:
                return
        self._is_settled = analysis.is_settled

    def _look_for_traps(self, trails: list[ChapterTrail]) -> None:
        self._budget.doing = "Looking for places to get stuck"
        for softlock, lost in traps(self._model, trails, self._budget.spend):
            title = "No way on and no way back after"
            if lost:
                x, y = lost.where.cell
                place = f"{self._project.maps[lost.where.map_id].label} ({x}, {y})"
                title = f"{place} can no longer be reached after"
            self._keep(title, softlock)
            if len(self._softlocks) == _MOST_SOFTLOCKS:
                return

    def _keep(self, heading: str, softlock: Softlock) -> None:
        """One for each event or step that leads to any. Words for that follow the heading."""
        if (cause := words_for(self._project, softlock.cause)) not in self._softlocks:
            dead_ends: list[DeadEnd] = []
            self._softlocks[cause] = f"{heading} {cause}", softlock, dead_ends
            explorer = self._analysis.latest
            first = ChapterTrail(explorer.chapter(start_of(softlock.steps)), softlock.cause)
            dead_ends += (dead_end(each.chapter) for each in trails_from(explorer, [first], _MOST_DEAD_ENDS))

    def _why_unsettled(self) -> list[str]:
        reasons = self._analysis.doubts
        if self._proof.out_of_time:
            counts = [self._name_of(fact) for fact in self._analysis.unbounded]
            why = f", and {counts[0]} can take too many values" if counts else ""
            reasons = [f"the {self._budget.seconds:g} s ran out{why}", *reasons]
        return reasons or ["the search could neither find a way nor rule one out"]

    def _name_of(self, fact: Fact) -> str:
        if kind := {"item": Kind.ITEM, "variable": Kind.VARIABLE}.get(fact.about):
            return f"“{self._project.name_of(kind, fact.key)}”"
        return "the gold" if fact == GOLD else f"a member's {fact.about.upper()}"

    def _judge(self) -> None:
        proof, spend = self._proof, self._budget.spend
        if self._walkthrough is None:
            self._tell_how_far()
            return
        proof.walkthrough = finding(self._model, "Walkthrough", self._walkthrough, (), spend)
        proof.verdict = "finishable"
        proof.summary = "An ending can be reached from everywhere that the player can get to."
        failures = self._play_the_softlocks()
        if proof.softlocks:  # one that can be replayed is proof enough
            proof.verdict = "softlock"
            proof.summary = "An ending can be reached, but the player can also get stuck for good."
        elif failures:
            raise failures[0]

    def _play_the_softlocks(self) -> list[StuckError]:
        """Returns why some could not be."""
        failures = []
        for title, softlock, dead_ends in self._softlocks.values():
            try:
                self._proof.softlocks.append(
                    finding(self._model, title, softlock.steps, dead_ends, self._budget.spend)
                )
            except StuckError as error:
                failures.append(error)
        return failures

    def _tell_how_far(self) -> None:
        proof, maps = self._proof, self._project.maps
        reached = maps_reached(self._dead_ends) | self._model.trials.maps
        proof.verdict = "unfinishable"
        cause = "No ending can be reached" if has_an_ending(self._model) else "The game has no ending yet"
        proof.summary = f"{cause}. The party gets onto {len(reached)} of {len(maps)} maps."
        is_whole = self._is_settled and not self._model.blind_spots
        if is_whole and (missed := sorted(maps[key].label for key in maps.keys() - reached)):
            more = " and more" if len(missed) > 12 else ""
            proof.notes.append(f"Never reached: {', '.join(missed[:12])}{more}.")
        self._play_the_softlocks()
        if proof.softlocks:
            proof.summary += " It can also get stuck on the way."
        if self._furthest:
            title, dead_ends = "As far as one gets", self._dead_ends[:_MOST_DEAD_ENDS]
            with suppress(StuckError):  # the verdict does not rest on it
                proof.furthest = finding(self._model, title, self._furthest, dead_ends, self._budget.spend)
        if proof.furthest and not has_an_ending(self._model):
            blocking = (*lack_of_an_ending(self._model), *proof.furthest.obstacles)
            proof.furthest = replace(proof.furthest, obstacles=blocking)


def prove(
    project: Project, seconds: float = SECONDS, progress: Progress = no_progress, softlocks: bool = True
) -> Proof:
    """`seconds` bounds the search. What it found is replayed afterwards.

    Without `softlocks` it looks for none, and "finishable" says only that an ending has been played.
    """
    project = played(project)
    try:
        new_game(project)
    except CannotStartError as error:
        return Proof("unfinishable", f"The game cannot start. {error}")
    if is_played_in_turns(project):
        cause = "the game is played in turns, and the prover follows neither dice nor rival pieces"
        return Proof("unknown", f"Nothing is proved, since {cause}.", assumptions=[])
    budget = Budget(seconds, progress)
    with collector_slowed():
        proof, model = _with_enough_care(project, budget, softlocks, is_wary=False)
        return _heeding_placeholders(proof, model, budget, softlocks)


def _with_enough_care(
    project: Project, budget: Budget, softlocks: bool, is_wary: bool
) -> tuple[Proof, Model]:
    """It passes over placeholders, as play does, unless it `is_wary` of them."""
    proofs = []
    care: Care | None = Care.THRIFTY
    while care is not None:
        budget.doing, budget.allowed = "Looking for an ending", budget.seconds
        model = Model(project, budget.spend, EXTENSIONS, care)
        model.trials.ticks.placeholders.is_wary = is_wary
        proofs.append((proof := _Prover(model, budget, softlocks).run(), model))
        is_open = proof.verdict == "unknown" or proof.is_partial
        care = more_care_for(model) if is_open and not proof.out_of_time else None
    if is_open and proof.out_of_time and len(proofs) > 1:
        proof, model = proofs[-2]  # it names the battle
        proof.out_of_time = True
    return proof, model


def _heeding_placeholders(proof: Proof, model: Model, budget: Budget, softlocks: bool) -> Proof:
    """For one that has passed over them. Its verdict stands only if it holds whatever they may do."""
    watch, met = model.trials.ticks.placeholders, placeholders_of(model)
    if proof.verdict == "unfinishable" and has_surely_no_ending(model):
        bounded = [each for each in met if each in watch.that_end_no_game]
        proof.notes += (f"The party may get further, or not as far, since {each}." for each in bounded[:1])
        unmet = watch.that_may_do_anything * proof.is_partial  # one that lies further on may be the ending
        met = [each for each in met if each not in bounded] or unmet
    if not met:
        return proof
    if proof.verdict == "unknown":
        return _given_up(proof, model, met)
    if not (proof.is_partial or any(watch.formulas_in_the_menu())):
        wary, wary_model = _with_enough_care(model.relevance.project, budget, softlocks, is_wary=True)
        if wary.verdict != "unknown":
            return wary
        met = [*wary_model.trials.ticks.placeholders.met, *met]
    as_it_plays = f"If no placeholder matters, the verdict is “{proof.verdict}”: {proof.summary}"
    return _given_up(replace(proof, notes=[as_it_plays, *proof.notes]), model, met)
