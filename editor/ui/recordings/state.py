"""Which recorded playtest is chosen, and how each fared when it was last replayed."""

from typing import NamedTuple

from editor.document.edits.record_edits import by_name
from editor.session.asserts import not_none
from editor.session.navigation import go_to_cell
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.playtest.state import Playback
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.rules.entities.population import CannotStartError
from engine.session.playtesting.debugger import Halted
from engine.session.replay.replayer import ReplayResult, replay
from engine.storage.progress import Progress


class Replayed(NamedTuple):
    project: Project  # as it was then
    result: ReplayResult


class Recordings(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen = ""
        self.results: dict[str, Replayed] = {}
        session.notices.subscribe(self.results.clear, Change.DOCUMENT)

    @property
    def chosen(self) -> Recording | None:
        """Until the designer chooses, the first by name."""
        every = self.session.project.playtests
        return every.get(self._chosen) or min(every.values(), key=by_name, default=None)

    @property
    def failure(self) -> Replayed | None:
        """The chosen one's last replay, if that failed."""
        last = self.chosen and self.results.get(self.chosen.id)
        return last if last and not last.result.passed else None

    def choose(self, key: str) -> None:
        self._chosen = key
        self.changed()

    def run(self, *recordings: Recording) -> None:
        """Replays them, and chooses the first that fails."""
        project = self.session.project

        def replay_all(progress: Progress) -> list[ReplayResult]:
            # Only a failed run is worth its memory.
            results = (replay(project, each, progress) for each in recordings)
            return [result._replace(run=None) if result.passed else result for result in results]

        self.session.requests.show_panel.emit(WindowArea.PLAYTESTS)
        if results := self.session.prompts.run("Replaying", replay_all):
            self.results.update({result.recording.id: Replayed(project, result) for result in results})
            failed = [result for result in results if not result.passed]
            self.choose((failed or results)[0].recording.id)
            self.session.notify(f"{len(results) - len(failed)} of {len(results)} playtests passed.")

    def open(self) -> None:
        """The chosen one, at the moment where it first went another way. If it did not, it is watched."""
        session, failure = self.session, self.failure
        if failure and (failure.result.run is None or failure.project is not session.project):
            self.run(not_none(self.chosen))
            failure = self.failure
        if failure and (run := failure.result.run):
            result = failure.result
            # The pane may play on with this run, so it serves only once.
            self.results[result.recording.id] = Replayed(session.project, result._replace(run=None))
            run.seek(result.frame)
            run.halted = Halted(result.report[0], is_fault=True)
            Playback.of(session).show(run, paused=True)
            go_to_cell(session, run.state.party().map_id, run.state.party().current_location)
        elif self.chosen and not failure:
            try:
                Playback.of(session).watch(self.chosen)
            except CannotStartError as error:
                session.notify(str(error))
