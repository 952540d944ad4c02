"""All that the editor finds out when a designer asks for a proof."""

from collections.abc import Iterator

from editor.analysis.progression.unseen import unseen_dialogue
from editor.analysis.progression.unseen_problems import Unseen
from editor.analysis.prover.proof import Proof, prove
from engine.model.project import Project
from engine.storage.progress import Progress


def proof_and_dialogue(project: Project, seconds: float, progress: Progress) -> Iterator[Proof | Unseen]:
    """The verdict comes first, as it is the quicker."""
    yield prove(project, seconds, progress)
    doing = "Looking for dialogue that nobody can see"
    yield unseen_dialogue(project, seconds, lambda _, done, total: progress(doing, done, total))
