"""The options of worlds, and where the world view has put the maps that have no place of their own."""

from editor.analysis.transfers import links_of
from editor.analysis.world_layout.layout import LayoutMemory, lay_out
from editor.session.remembered import RememberedState
from editor.session.session import FeatureState, Session
from editor.session.worker import Worker

MOST_PLACED_AT_ONCE = 300  # more maps than this are laid out on another thread


class WorldOptions(FeatureState):
    shows_neighbours = True  # on the canvas
    joins = False  # a map that is dragged up to another in the world view


class WorldMemory(RememberedState[LayoutMemory]):
    """It announces a change when all maps are to be laid out anew, or have been."""

    key, model = "world_layout", LayoutMemory

    def __init__(self, session: Session) -> None:
        self._job: Worker[object] | None = None
        super().__init__(session)

    def prepare(self) -> bool:
        """Whether a layout would be quick now. If not, the long part is done meanwhile and announced."""
        project, memory = self.session.project, self.value
        if self._job is None and memory.count_unplaced(project) > MOST_PLACED_AT_ONCE:
            filled = memory.model_copy(deep=True)
            self._job = self.session.background.start(
                lambda progress: lay_out(project, links_of(project), filled, progress=progress),
                lambda job: self._adopt(job, filled),
            )
        return self._job is None

    def _adopt(self, job: Worker[object], filled: LayoutMemory) -> None:
        if job is self._job:
            self._job = None
            job.outcome()
            self.value.adopt(filled)
            self.changed()

    def close(self) -> None:
        if self._job:
            self._job.cancelled = True
            self._job = None
        super().close()
