"""Holds what the prover says of a game against what brute force finds."""

import re
import traceback
from typing import NamedTuple

from editor.analysis.prover.proof import prove
from engine.model.recordings import Luck, Train
from engine.session.replay.replayer import replay
from tests.fuzz.proofs.brute_force import BruteForce
from tests.fuzz.proofs.dice import TooLargeError

MOST_TICKS = 900
_SECONDS = 2


class Comparison(NamedTuple):
    truth: tuple[str, ...]  # the verdicts that are right; none if the game is too large
    said: str = ""
    disagreement: str = ""  # of which kind, if any
    detail: str = ""

    @property
    def doubt(self):
        """Why the verdict is unknown, without the names and numbers of this game."""
        cause = self.detail.partition("since ")[2].split(". ")[0].split("; and ")[0]
        return re.sub(r"(here|there) \(.*?\), [a-z ]+?(?= [a-z]+s )|“.*?”|\d+", "…", cause)


def compare(game, most_ticks=MOST_TICKS, seconds=_SECONDS):
    try:
        truth = BruteForce(game.project, game.enough, most_ticks)
    except TooLargeError as error:
        return Comparison((), detail=str(error))
    try:
        proof = prove(game.project, seconds)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Comparison(truth.verdicts, "", "crash", f"{error!r} in {place.filename}:{place.lineno}")
    if proof.verdict not in (*truth.verdicts, "unknown"):
        return Comparison(
            truth.verdicts, proof.verdict, f"{proof.verdict} for {truth.verdicts[0]}", str(proof)
        )
    kind = next(_untrue_findings(game.project, proof, truth), "")
    return Comparison(truth.verdicts, proof.verdict, kind, str(proof) if kind else proof.summary)


def _untrue_findings(project, proof, truth):
    for note in proof.notes:
        if note.startswith("Fault: ") and note.removeprefix("Fault: ") not in truth.faults:
            yield "a fault that play does not meet"
    if proof.verdict == "unknown":
        return
    for finding in proof.findings:
        real = (step for step in finding.recording.steps if not step.marked or isinstance(step, Luck | Train))
        result = replay(project, finding.recording.swap(steps=tuple(real)), past_faults=True)
        if not result.passed:
            yield "a finding that needs more than luck"
        elif finding is proof.walkthrough and result.run.state.ending is None:
            yield "a walkthrough that reaches no ending"
        elif finding in proof.softlocks and truth.can_finish(result.run.state):
            yield "a softlock from which the game can be finished"
