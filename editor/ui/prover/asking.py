"""The question that the designer has put to the prover, and its answer, which is played in the pane."""

from functools import partial
from typing import TYPE_CHECKING

from editor.analysis.progression.goals import Goal
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.worker import Worker
from editor.ui.playtest.actions import starting
from editor.ui.playtest.state import Playback
from editor.ui.prover.running import FIRST_SECONDS, BackgroundAnalysis
from engine.session.playtesting.playtest import Playtest

if TYPE_CHECKING:
    from editor.analysis.progression.questions import Reply


class Asking(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.question = ""
        self.reply: Reply | None = None
        self.replaying: Worker[Playtest | None] | None = None
        self._project = session.project  # as it was when the question was put
        self._destination: Goal | None = None  # where the designer is to take over
        self._work: tuple[str, tuple[Goal, ...]] = ("", ())
        session.requests.play_from.connect(self.play_from)

    def play_from(self, goal: Goal) -> None:
        """Opens the game just before it, or says why nobody can get there."""
        self._ask(f"Can a player get to {goal.words}?", "way_to", goal)

    def ask_if_skipped(self, goal: Goal) -> None:
        self._ask(f"Can {goal.words} be skipped?", "can_be_skipped", goal)

    def ask_if_missed(self, goal: Goal) -> None:
        self._ask(f"Can {goal.words} be missed?", "can_be_missed", goal)

    def ask_if_before(self, first: Goal, second: Goal) -> None:
        self._ask(f"Can {first.words} come before {second.words}?", "can_come_before", first, second)

    def _ask(self, question: str, work: str, *goals: Goal) -> None:
        """Asked again after time ran out, it takes four times as long."""
        again = self.reply and self.reply.out_of_time and self._work == (work, goals)
        self.seconds = self.seconds * 4 if again else FIRST_SECONDS
        self.question, self.reply, self._work = question, None, (work, goals)
        self._project, self._destination = self.session.project, goals[0] if work == "way_to" else None
        self.session.requests.show_panel.emit(WindowArea.PROVER)
        self.launch(f"editor.analysis.progression.questions:{work}", *goals)

    def take(self, result: "Reply") -> None:
        self.reply = result
        self.session.notify(result.summary)
        if result.finding:
            self.play()

    def play(self) -> None:
        """A way to somewhere is played at once, up to its end. Any other answer is there to be watched."""
        from editor.analysis.progression.arriving import played_up_to

        if self.reply and self.reply.finding and self._destination and not self.replaying:
            work = partial(played_up_to, self._project, self.reply.finding.recording, self._destination)
            self.replaying = self.session.background.start(work, self._arrived)
            self.changed()
        elif not self._destination:
            self.watch()

    @property
    def has_destination(self) -> bool:
        return self._destination is not None

    def watch(self) -> None:
        if self.reply and self.reply.finding:
            with starting(self.session) as playback:
                playback.watch(self.reply.finding.recording)

    def _arrived(self, worker: Worker[Playtest | None]) -> None:
        if worker is not self.replaying:
            return
        self.replaying = None
        if run := worker.outcome():
            run.edit(self.session.project)
            Playback.of(self.session).show(run, paused=True)
            self.session.turn_to_map(run.state.party().map_id)
        self.changed()

    def stop(self) -> None:
        if self.replaying:
            self.replaying.cancelled, self.replaying = True, None
        super().stop()

    def cancel(self) -> None:
        """Also puts an answer away."""
        self.question, self.reply = "", None
        super().cancel()
