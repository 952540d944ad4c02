"""The project's problems, and which of them are listed and chosen."""

from typing import NamedTuple

from editor.analysis.checks.dismissing import Findings, sift
from editor.analysis.checks.problem import Problem
from editor.analysis.progression.unseen_problems import UNSEEN
from editor.session.navigation import go_to, go_to_command
from editor.session.notices import Change
from editor.session.session import FeatureState, Session
from engine.model.dismissals import Dismissal

MOST_LISTED = 500
ProblemEntry = Problem | Dismissal  # a dismissal alone, if its warning no longer arises


def words_of(entry: ProblemEntry) -> str:
    if isinstance(entry, Problem):
        return f"{entry.message}  [{entry.code}]"
    return f"A warning that no longer arises, about {entry.about or 'the game'}  [{entry.name}]"


class ProblemFilter(NamedTuple):
    words: str = ""
    this_map: bool = False
    dismissed: bool = False  # lists the dismissed warnings, in place of the others


class Problems(FeatureState):
    """New findings are announced under `Findings`, and any change to the list under this class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.findings: Findings | None = None  # until the first check of a project has ended
        self._proved: list[Problem] | None = None  # what the prover has found, while that is known to hold
        self.filter = ProblemFilter()
        self.listed: list[ProblemEntry] = []
        self.number: int | None = None  # of the chosen one
        session.notices.subscribe(self._follow_map, Change.MAP)

    @property
    def chosen(self) -> ProblemEntry | None:
        return None if self.number is None else self.listed[self.number]

    def unfiltered(self) -> list[ProblemEntry]:
        """The problems, or else what is dismissed."""
        if self.findings is None:
            return []
        if self.filter.dismissed:
            return [*self.findings.dismissed, *self.findings.spent]
        return list(self.findings.problems)

    def take(self, findings: Findings | None) -> None:
        """Sorts them anew by what the project now dismisses."""
        if findings:
            checked = (each for each in (*findings.problems, *findings.dismissed) if each.code != UNSEEN)
            findings = sift(self.session.project, (*checked, *(self._proved or ())))
            if self._proved is None:  # nobody knows whether they still arise
                findings = findings._replace(spent=[each for each in findings.spent if each.name != UNSEEN])
        self.findings = findings
        self._list()
        self.session.notices.announce(Findings)

    def take_proved(self, problems: list[Problem] | None) -> None:
        """The prover's warnings, which are listed with the others. None says that they are not known."""
        if problems != self._proved:
            self._proved = problems
            self.take(self.findings)

    def set_filter(self, wanted: ProblemFilter) -> None:
        """The chosen entry stays chosen if it is still listed."""
        self.filter = wanted
        self._list()

    def choose(self, number: int) -> None:
        self.number = number if number < MOST_LISTED else None
        problem = self.chosen
        self.changed()
        if isinstance(problem, Problem) and problem.address:
            go_to_command(self.session, problem.address)
        elif isinstance(problem, Problem) and (problem.place.subject or problem.place.map_id):
            go_to(self.session, problem.place, problem.page)

    def step(self, by: int) -> None:
        """Chooses the next or the one before, round the ends."""
        if count := min(len(self.listed), MOST_LISTED):
            self.choose((min(by, 0) if self.number is None else self.number + by) % count)

    def _follow_map(self) -> None:
        if self.filter.this_map:
            self._list()

    def _list(self) -> None:
        before, entries, here = self.chosen, self.unfiltered(), self.session.view.map_id
        if self.filter.this_map:
            entries = [each for each in entries if isinstance(each, Problem) and each.place.map_id == here]
        for word in self.filter.words.casefold().split():
            entries = [each for each in entries if word in words_of(each).casefold()]
        self.listed, self.number = entries, None
        lines = [words_of(each) for each in entries[:MOST_LISTED]]
        if before and words_of(before) in lines:
            self.number = lines.index(words_of(before))
        self.changed()
