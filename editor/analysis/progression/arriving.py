"""Plays a recording in the real project, as far as a goal."""

from editor.analysis.progression.goals import Goal, written_at
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.session.playtesting.debugger import Breakpoints, Halted
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import Replayer
from engine.storage.progress import Progress, no_progress


def _is_at(run: Playtest, goal: Goal) -> bool:
    if goal.lines:
        return bool(run.halted and not run.halted.is_fault and run.halted.address in goal.lines)
    party = run.state.party()
    return party.map_id == goal.place.map_id and goal.place.cell in (None, party.current_location)


def played_up_to(
    project: Project, recording: Recording, goal: Goal, progress: Progress = no_progress
) -> Playtest | None:
    """It is halted just before the goal, and can be rewound to the start. None if it never gets there."""
    run = Playtest(project, recording.opening)
    run.debugger.breakpoints = Breakpoints(frozenset(goal.lines))
    replayer = Replayer(run, recording)
    while not (replayer.done or _is_at(run, goal)):
        frame = run.frame
        run.advance(())
        if run.halted and run.frame == frame:
            return None
        if run.frame % 200 == 0:
            progress("Playing up to there", replayer.step, len(recording.steps))
    is_an_empty_page = any(written_at(run.project, line) is None for line in goal.lines)
    if not (_is_at(run, goal) or (is_an_empty_page and not replayer.failures)):
        return None
    run.drop_assumptions()
    halted = run.halted or Halted("")
    run.driver, run.debugger.breakpoints = None, Breakpoints()
    run.halted = halted._replace(
        reason=f"{'Just before' if halted.address else 'At'} {goal.words}", is_fault=False
    )
    return run
