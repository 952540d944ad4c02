"""Runs the prover in a process of its own, and keeps its verdict."""

from typing import TYPE_CHECKING

from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import FeatureState, Session
from engine.model.project import FOR_TESTING, TABLES

if TYPE_CHECKING:
    from editor.analysis.prover.findings import Finding
    from editor.analysis.prover.process import Proving
    from editor.analysis.prover.proof import Proof
_FIRST_SECONDS = 60
_HEADLINES = {
    "finishable": "The game can always be finished, if its battles are won.",
    "softlock": "A player can get stuck.",
    "unfinishable": "The game cannot be finished.",
    "unknown": "No verdict.",
}


class Prover(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._proved = session.project
        self._seconds = _FIRST_SECONDS
        self.number = 0  # of the chosen finding
        self.proving: Proving | None = None
        self.proof: Proof | None = None
        session.notices.subscribe(self._forget, Change.DOCUMENT)

    @property
    def chosen(self) -> "Finding | None":
        return next(iter(self.proof.findings[self.number :]), None) if self.proof else None

    @property
    def headline(self) -> str:
        """The verdict in a sentence, which says if the game has been edited since."""
        if self.proof is None:
            return ""
        verdict = _HEADLINES[self.proof.verdict]
        return f"Before the latest edits: {verdict}" if self._is_stale() else verdict

    @property
    def warning(self) -> str:
        return self.headline if self.proof and self.proof.verdict in ("softlock", "unfinishable") else ""

    def start(self) -> None:
        """Asked again after time ran out, it takes four times as long. Call `poll` until it has ended."""
        from editor.analysis.prover.process import Proving

        again = self.proof and self.proof.out_of_time and not self._is_stale()
        self._seconds = self._seconds * 4 if again else _FIRST_SECONDS
        self._forget()
        self._proved = self.session.project
        self.proving = Proving(self._proved, self._seconds)
        self.changed()

    def poll(self) -> None:
        from editor.analysis.prover.process import ProvingError

        try:
            self.proof = not_none(self.proving).poll()
        except ProvingError as error:
            self._end()
            self.session.prompts.show_error(
                "The prover has failed.", "Your project is untouched.", str(error)
            )
            return
        if self.proof:
            self.session.notify(_HEADLINES[self.proof.verdict])
            self._end()

    def close(self) -> None:
        """Cancels a proof that is under way."""
        if self.proving:
            self.proving.stop()
        self._end()

    def choose(self, number: int) -> None:
        """The one after the last finding stands for the assumptions."""
        self.number = number
        self.changed()

    def _is_stale(self) -> bool:
        tables = "settings", *(table for kind, (table, _) in TABLES.items() if kind not in FOR_TESTING)
        return any(getattr(self._proved, name) is not getattr(self.session.project, name) for name in tables)

    def _end(self) -> None:
        self.proving = None
        self.choose(0)

    def _forget(self) -> None:
        self.proof = None
        self.close()
