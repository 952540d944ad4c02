"""`bad-formula`, and `wrong-variable` for one that holds a text where a number is needed, or the reverse."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.formula_mistakes import formulas_in, holds_the_wrong_thing, mistake_in, text_variables_of
from engine.commands.flow import WaitUntil
from engine.model.fields import Kind
from engine.model.scripts import Command


def check(survey: Survey) -> Iterator[Problem]:
    texts, variables = text_variables_of(survey.project), survey.project.variables
    yield from survey.each(_mistakes, texts)
    for use in survey.played(Kind.VARIABLE):
        if use.target in variables and holds_the_wrong_thing(use, texts):
            holds, needed = ("a text", "a number") if use.target in texts else ("a number", "a text")
            cause = f"the variable {variables[use.target].label} holds {holds}, where {needed} is needed"
            yield error("wrong-variable", use.trail, cause)


def _mistakes(facts: RecordFacts, texts: frozenset[str]) -> Iterator[Problem]:
    for formula in formulas_in(facts.record):
        command = next((each for each in reversed(formula.trail) if isinstance(each, Command)), None)
        may_roll = formula.gives.in_battle or not (command is None or isinstance(command, WaitUntil))
        if mistake := mistake_in(formula.text, formula.gives, texts, may_roll):
            which = "a formula in its text" if formula.is_in_a_text else "its formula"
            yield error("bad-formula", formula.trail, f"{which} has a mistake: {mistake}")
