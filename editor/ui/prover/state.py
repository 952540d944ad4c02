"""The prover's verdict, which it brings up to date after edits that matter."""

from enum import IntEnum
from typing import TYPE_CHECKING

from editor.analysis.progression.unseen_problems import Unseen, unseen_problems
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.problems.state import Problems
from editor.ui.prover.running import FIRST_SECONDS, BackgroundAnalysis

if TYPE_CHECKING:
    from editor.analysis.prover.findings import Finding
    from editor.analysis.prover.proof import Proof
_AGAIN_KEY = "prover/again"
NO_ENDING = "The game has no ending yet"
_HEADLINES = {
    "finishable": "The game can always be finished.",
    "softlock": "A player can get stuck.",
    "unfinishable": "The game cannot be finished.",
    "unknown": "No verdict.",
}


def _verdict_of(proof: "Proof") -> str:
    if proof.verdict == "unfinishable" and proof.summary.startswith(NO_ENDING):
        return f"{NO_ENDING}{', and a player can get stuck' if proof.softlocks else ''}."
    return _HEADLINES[proof.verdict]


class ProverPage(IntEnum):
    VERDICT = 0
    CHART = 1


class Prover(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.page = ProverPage.VERDICT
        self.number = 0  # of the chosen finding
        self.proof: Proof | None = None
        self.unseen: Unseen | None = None
        self._is_outdated = False  # the proof is from before the one that began last
        self._is_wanted = False  # the designer has asked for a proof of this project, and not cancelled it
        self._has_warned = False
        session.notices.subscribe(self._follow_edit, Change.PROJECT)

    @property
    def proves_again(self) -> bool:
        """Whether it does so by itself after edits. It is remembered."""
        return self.session.preferences.text(_AGAIN_KEY) != "off"

    @proves_again.setter
    def proves_again(self, again: bool) -> None:
        self.session.preferences.store(_AGAIN_KEY, None if again else "off")

    @property
    def is_due(self) -> bool:
        """Whether `start_again` should be called once the designer pauses."""
        return self._is_wanted and self.proves_again and (self.was_interrupted or self.is_stale)

    @property
    def chosen(self) -> "Finding | None":
        return next(iter(self.proof.findings[self.number :]), None) if self.proof else None

    @property
    def headline(self) -> str:
        """The verdict in a sentence, which says if the game has been edited since."""
        if self.proof is None:
            return ""
        verdict = _verdict_of(self.proof)
        return f"Before the latest edits: {verdict}" if self._is_outdated or self.is_stale else verdict

    @property
    def warning(self) -> str:
        return self.headline if self.proof and self.proof.verdict in ("softlock", "unfinishable") else ""

    def start(self) -> None:
        """Asked again after time ran out, it takes four times as long."""
        again = self.proof and self.proof.out_of_time and not self.is_stale
        self.seconds = self.seconds * 4 if again else FIRST_SECONDS
        self.proof, self._is_wanted = None, True
        self.start_again()

    def start_again(self) -> None:
        """The verdict stays in sight until there is a new one."""
        self._is_outdated, self.unseen = True, None
        self._warn()
        self.launch("editor.analysis.progression.full_proof:proof_and_dialogue")

    def take(self, result: "Proof | Unseen") -> None:
        if isinstance(result, Unseen):
            self.unseen = result
            self._warn()
            return
        if self.proof is None or self.proof.verdict != result.verdict:
            self.session.notify(_verdict_of(result))
        self.proof, self._is_outdated, self.number = result, False, 0

    def cancel(self) -> None:
        """It does not begin again by itself."""
        self._is_wanted = False
        super().cancel()

    def forget(self) -> None:
        self.proof = self.unseen = None
        self.page = ProverPage.VERDICT
        self._warn()
        super().forget()

    def choose(self, number: int) -> None:
        """Those after the last finding stand for the rows that have no recording."""
        self.number = number
        self.changed()

    def turn_to(self, page: ProverPage) -> None:
        self.page = page
        self.changed()

    def _follow_edit(self) -> None:
        if self.proves_again:
            self.stop_if_stale()
        self._warn()

    def _warn(self) -> None:
        """What may no longer be true leaves the list of problems at once."""
        known = None if self.unseen is None or self.is_stale else self.unseen
        if known is not None or self._has_warned:
            found = None if known is None else list(unseen_problems(self.session.project, known.found))
            self._has_warned = known is not None
            Problems.of(self.session).take_proved(found)
