"""`nothing-to-fight` and `missing-enemy`."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.formula_mistakes import formulas_in
from engine.commands.graph import graph_of
from engine.model.enemy_numbers import numbers_in_formula, numbers_named_by
from engine.model.troops import Troop


def check(survey: Survey) -> Iterator[Problem]:
    for troop in survey.project.troops.values():
        if not troop.enemies:
            yield warning("nothing-to-fight", (troop,), "this troop has no enemies")
    for table in survey.project.encounters.values():
        if not table.troops:
            yield warning("nothing-to-fight", (table,), "this encounter table has no troops")
    yield from survey.each(_missing_enemies)


def _missing_enemies(facts: RecordFacts) -> Iterator[Problem]:
    troop = facts.record
    if not isinstance(troop, Troop):
        return
    for number, page in enumerate(troop.pages):
        trails: list[Trail] = [(troop, page)]
        trails += ((troop, page, *node.trail) for node in graph_of(page.script).nodes)
        for trail in trails:
            formulas = (each.text for each in formulas_in(trail[-1], in_blocks=False))
            named = numbers_named_by(trail[-1]).union(*map(numbers_in_formula, formulas))
            if any(each > len(troop.line_up) for each in named):
                cause = "it names an enemy that the troop lacks; choose another, or add the enemy"
                yield warning("missing-enemy", trail, cause, str(number))
