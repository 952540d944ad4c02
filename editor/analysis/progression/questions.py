"""Can anyone get there? Can it be skipped, or missed? Can it come before that?

A yes comes with a recording that has been played in the real project. A no is proved.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from editor.analysis.progression.arriving import played_up_to
from editor.analysis.progression.causes import Causes, Reason, obstacles_in
from editor.analysis.progression.easy_battles import with_easy_battles
from editor.analysis.progression.goals import Goal, written_at
from editor.analysis.progression.probes import PROBE_ID, has_other_endings, probed
from editor.analysis.prover.findings import Finding
from editor.analysis.prover.proof import SECONDS, Proof, prove
from engine.commands.conditions import SwitchIs
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import If
from engine.commands.switches import SetSwitch
from engine.model.ids import new_id
from engine.model.played import played
from engine.model.project import Project, Switch
from engine.model.recordings import RecordedStep, Recording, SetOff, Walk
from engine.rules.entities.population import CannotStartError, new_game
from engine.session.playtesting.step_words import step_words
from engine.session.replay.replayer import replay
from engine.storage.progress import Progress, no_progress

_WIN, _LOSE = (Ending(),), (GameOver(),)
_LOST_ON_THE_WAY = "The way that was found could not be played in the game itself."


class Reply(NamedTuple):
    verdict: Literal["yes", "no", "unknown"]
    summary: str
    finding: Finding | None = None  # the play that shows a yes
    reasons: tuple[Reason, ...] = ()
    out_of_time: bool = False


def _open(*reasons: str) -> Reply:
    return Reply("unknown", "The prover cannot tell.", reasons=tuple(map(Reason, reasons)))


def _left_open(proof: Proof) -> Reply:
    # The rest of its summary is about the copy's ending.
    cause = proof.summary.rpartition(". ")[0] or proof.summary
    more = ["Ask again to allow four times as long."] * proof.out_of_time
    return _open(f"{cause.rstrip('.')}.", *proof.notes, *more)._replace(out_of_time=proof.out_of_time)


def _hindrance(project: Project) -> Reply | None:
    try:
        new_game(project)
    except CannotStartError as error:
        return Reply("no", f"No. The game cannot start. {error}")
    return _open("A plug-in's command may end the game.") if has_other_endings(project) else None


def _cleaned(steps: Sequence[RecordedStep]) -> tuple[RecordedStep, ...]:
    """Without what only the copy has."""
    kept = []
    for step in steps:
        after = tuple(each for each in step.after if not getattr(each, "switch", "").startswith(PROBE_ID))
        if not (isinstance(step, SetOff) and step.source.startswith(PROBE_ID)):
            kept.append(step.swap(after=after))
        else:
            kept.append(Walk(map=step.map, cell=step.cell, aboard=step.aboard))
    return tuple(kept)


def _retitled(project: Project, found: Finding, title: str, goal: Goal | None = None) -> Finding:
    """As a play of the real project. With a `goal`, it stops there."""
    steps, lines = _cleaned(found.recording.steps), found.steps
    if goal and steps and isinstance(last := steps[-1], SetOff):
        is_empty = any(line.source == last.source and not written_at(project, line) for line in goal.lines)
        if is_empty:
            steps = (*steps[:-1], Walk(map=last.map, cell=last.standing or last.cell, aboard=last.aboard))
    if steps and steps[-1].kind != found.recording.steps[-1].kind:
        lines = (*lines[:-1], step_words(project, steps[-1]))
    recording = found.recording.swap(id=new_id(title[:200]), name=title[:200], steps=steps)
    if goal:
        recording = recording.swap(ending=None, ending_place=None)
    return replace(found, title=title, steps=lines, recording=recording)


def _starts_there(project: Project, goal: Goal) -> bool:
    start, place = project.settings.start, goal.place
    return bool(
        start and not goal.lines and place.map_id == start.map and place.cell in (None, start.position)
    )


def _unavoidable(project: Project, goal: Goal) -> Reply | None:
    return Reply("no", "No. The game begins there.") if _starts_there(project, goal) else None


def _to_an_ending(copy: Project, seconds: float, progress: Progress) -> Proof:
    """That there is none is often much sooner proved with easy battles."""
    if easy := with_easy_battles(copy):
        proof = prove(easy, seconds / 2, progress, softlocks=False)
        if proof.verdict == "unfinishable":
            return proof
    return prove(copy, seconds, progress, softlocks=False)


def _way(
    project: Project, copy: Project, goal: Goal, title: str, seconds: float, progress: Progress
) -> Finding | Proof | None:
    """To the copy's ending, which is at the goal. None if the real project then goes another way."""
    proof = _to_an_ending(copy, seconds, progress)
    if proof.walkthrough is None:
        return proof
    found = _retitled(project, proof.walkthrough, title, goal)
    return found if played_up_to(project, found.recording, goal, progress) else None


def way_to(project: Project, goal: Goal, seconds: float = SECONDS, progress: Progress = no_progress) -> Reply:
    """A yes has the way there, and a no its causes."""
    project, title = played(project), f"The way to {goal.words}"
    if reply := _hindrance(project):
        return reply
    if _starts_there(project, goal):
        empty = Recording(id=new_id(title[:200]), name=title[:200])
        return Reply("yes", "Yes. The game begins there.", Finding(title, (), empty))
    found = _way(project, probed(project, [(goal, _WIN)]), goal, title, seconds, progress)
    if isinstance(found, Finding):
        return Reply("yes", "Yes, in this way.", found)
    if found is None:
        return _open(_LOST_ON_THE_WAY)
    if found.verdict != "unfinishable":
        return _left_open(found)
    reasons = Causes(project, [goal], seconds, progress).of(goal) or obstacles_in(found)
    return Reply("no", "No. Nobody can get there.", reasons=tuple(reasons))


def can_be_skipped(
    project: Project, goal: Goal, seconds: float = SECONDS, progress: Progress = no_progress
) -> Reply:
    """Whether an ending can be reached though it has never happened."""
    project = played(project)
    if reply := _hindrance(project) or _unavoidable(project, goal):
        return reply
    proof = _to_an_ending(probed(project, [(goal, _LOSE)], ends=True), seconds, progress)
    if proof.walkthrough:
        found = _retitled(project, proof.walkthrough, f"To an ending without {goal.words}")
        if replay(project, found.recording, progress, past_faults=True).passed:
            return Reply("yes", "Yes. This play reaches an ending without it.", found)
        return _open(_LOST_ON_THE_WAY)
    if proof.verdict != "unfinishable":
        return _left_open(proof)
    return Reply("no", "No. No ending can be reached without it.", reasons=tuple(obstacles_in(proof)))


def can_be_missed(
    project: Project, goal: Goal, seconds: float = SECONDS, progress: Progress = no_progress
) -> Reply:
    """Whether the party can be free at a point where it has not happened, and no longer can."""
    project = played(project)
    if reply := _hindrance(project) or _unavoidable(project, goal):
        return reply
    proof = prove(probed(project, [(goal, _WIN)]), seconds, progress)
    if proof.verdict == "softlock":
        first = proof.softlocks[0]
        cause = first.title.removeprefix("Softlock ")
        found = _retitled(project, first, f"Missing {goal.words}")
        return Reply("yes", f"Yes. It can no longer happen {cause}.", replace(found, obstacles=()))
    if proof.verdict == "finishable":
        return Reply("no", "No. Until the game ends, a player can always still get to it.")
    if proof.verdict == "unfinishable":
        reasons = Causes(project, [goal], seconds, progress).of(goal)
        return Reply("no", "It never happens at all.", reasons=tuple(reasons))
    return _left_open(proof)


def can_come_before(
    project: Project, first: Goal, second: Goal, seconds: float = SECONDS, progress: Progress = no_progress
) -> Reply:
    """Whether `first` can happen while `second` has not. If both can then happen, the recording has both."""
    project, title = played(project), f"First {first.words}, then {second.words}"
    if reply := _hindrance(project):
        return reply
    if first.identity == second.identity:
        return Reply("no", "No. They are the same.")
    if _starts_there(project, second):
        return Reply("no", f"No. The game begins at {second.words}.")
    if _starts_there(project, first):
        return Reply("yes", f"Yes. The game begins at {first.words}.")
    found = _way(project, probed(project, [(second, _LOSE), (first, _WIN)]), first, title, seconds, progress)
    if found is None:
        return _open(_LOST_ON_THE_WAY)
    if isinstance(found, Proof):
        if found.verdict != "unfinishable":
            return _left_open(found)
        summary = "No. It never happens before the other."
        return Reply("no", summary, reasons=tuple(obstacles_in(found)))
    ending = If(condition=SwitchIs(switch=PROBE_ID), then=_WIN, otherwise=_LOSE)
    copy = probed(project, [(second, [ending]), (first, [SetSwitch(switch=PROBE_ID)])])
    both = _way(project, copy.put(Switch(id=PROBE_ID, name="First")), second, title, seconds, progress)
    if isinstance(both, Finding):
        return Reply("yes", "Yes. This play has the one, and then the other.", both)
    if both and both.verdict == "unfinishable":
        return Reply("yes", "Yes, and then the other can no longer happen.", found)
    return Reply("yes", "Yes. In this play it happens first.", found)
