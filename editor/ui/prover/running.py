"""What the proof, the chart and a question have in common: a process whose results come in by and by."""

from typing import TYPE_CHECKING, Any

from editor.session.notices import Change
from editor.session.session import FeatureState, Session

if TYPE_CHECKING:
    from editor.analysis.progression.edits import Basis
    from editor.analysis.prover.process import AnalysisProcess
FIRST_SECONDS = 60


class BackgroundAnalysis(FeatureState):
    """The panel calls `poll` for as long as there is a `process`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.process: AnalysisProcess | None = None
        self.seconds = FIRST_SECONDS
        self.was_interrupted = False  # by an edit, so it is not whole even if that is undone
        self._basis: Basis | None = None
        session.notices.subscribe(self.forget, Change.DOCUMENT)

    @property
    def is_stale(self) -> bool:
        """Whether the game has been edited since it began, in a way that matters."""
        return self._basis is not None and not self._basis.holds_for(self.session.project)

    def launch(self, work: str, *arguments: object) -> None:
        """In place of any that is under way. `work` is as for `AnalysisProcess`, and gets `seconds`."""
        from editor.analysis.progression.edits import Basis
        from editor.analysis.prover.process import AnalysisProcess

        self.stop()
        project = self.session.project
        self._basis, self.was_interrupted = Basis(project), False
        self.process = AnalysisProcess(work, project, *arguments, self.seconds)
        self.changed()

    def take(self, result: Any) -> None:
        raise NotImplementedError

    def poll(self) -> None:
        from editor.analysis.prover.process import AnalysisError

        if not (process := self.process):
            return
        try:
            results = process.poll()
        except AnalysisError as error:
            self.cancel()
            self.session.prompts.show_error(
                "The prover has failed.", "Your project is untouched.", str(error)
            )
            return
        if process.is_done:
            self.process = None
        for result in results:
            self.take(result)
        if results or process.is_done:
            self.changed()

    def stop(self) -> None:
        if self.process:
            self.process.stop()
            self.process = None

    def stop_if_stale(self) -> None:
        """For one that is to begin again."""
        if self.process and self.is_stale:
            self.was_interrupted = True
            self.stop()
            self.changed()

    def cancel(self) -> None:
        """What has come in so far stays."""
        self.stop()
        self.changed()

    def forget(self) -> None:
        self._basis, self.was_interrupted = None, False
        self.cancel()

    def close(self) -> None:
        self.stop()
