"""Which of many goals can never happen, from one search."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from editor.analysis.progression.easy_battles import may_change_in_battle, with_easy_battles
from editor.analysis.progression.goals import Goal
from editor.analysis.progression.probes import Probe, noting, probed
from editor.analysis.prover.footprints import ANYTHING
from editor.analysis.prover.proof import Proof, prove
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.effects import Fights
from engine.commands.graph import nodes_run
from engine.model.project import Project
from engine.storage.progress import Progress


class Coverage(NamedTuple):
    never: frozenset[object]  # the identities of the goals that no play and no luck brings about
    proof: Proof  # its obstacles say what stops the party


def coverage(project: Project, goals: Sequence[Goal], seconds: float, progress: Progress) -> Coverage | None:
    """None if the prover cannot tell.

    The copy has no ending, and to prove that, the prover has to try every way in which a probe might run.
    """
    copy = probed(project, ((goal, [Probe(number=number)]) for number, goal in enumerate(goals)))
    with noting() as noted:
        proof = prove(with_easy_battles(copy) or copy, seconds, progress, softlocks=False)
    if proof.verdict != "unfinishable":
        return None
    return Coverage(frozenset(goal.identity for n, goal in enumerate(goals) if n not in noted), proof)


def _events_where(project: Project, is_so: Callable[[Holder], bool]) -> set[str]:
    """Among those that do not matter to progress, and with the shared events that they call."""
    relevance, found = Relevance(with_easy_battles(project) or project), set[str]()
    for key, holder in relevance.every.items():
        if key not in relevance.holders and is_so(holder):
            found.add(key)
            for page in getattr(holder.thing, "pages", ()):
                run = nodes_run(getattr(page, "script", ()), project.events)
                found.update(called for _, node in run for called in node.calls)
    return found


def hard_to_follow(project: Project) -> set[str]:
    """The events that do not matter to progress, and that would leave a search open if they did."""

    def is_hard(holder: Holder) -> bool:
        reads = holder.asks.union(*(each.reads for each in holder.prints))
        return ANYTHING in reads or any(fact.about == "unfollowed" for fact in reads)

    return _events_where(project, is_hard)


def slow_to_follow(project: Project) -> set[str]:
    """Those for whose sake a search would have to play the battles out, as they go by gold or the like."""

    def is_slow(holder: Holder) -> bool:
        deciding = (each for each in holder.prints if each.command.blocks() or each.impact == "party")
        reads = holder.asks.union(*(each.reads for each in deciding if not each.has(Fights)))
        return any(may_change_in_battle(project, fact) for fact in reads)

    return _events_where(project, is_slow) if with_easy_battles(project) else set()
