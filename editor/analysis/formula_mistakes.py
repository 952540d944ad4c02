"""What is wrong with a formula in a project, as far as that shows before it is worked out."""

from engine.model.fields import Kind
from engine.model.formulas.fields import Gives
from engine.model.formulas.parsing import FormulaError, parse, sources_in
from engine.model.formulas.vocabulary import Source
from engine.model.project import Project
from engine.model.references import MENTION


def text_variables_in(project: Project, formula: str) -> frozenset[str]:
    """The ids of those that it names."""
    named = (project.variables.get(key) for kind, key in MENTION.findall(formula) if kind == Kind.VARIABLE)
    return frozenset(variable.id for variable in named if variable and variable.role == "text")


def mistake_in(project: Project, formula: str, gives: Gives, may_roll: bool = True) -> str | None:
    """In words that can follow a colon, or None. That a record is gone is left to the check of references."""
    try:
        sources = sources_in(parse(formula, gives.type, text_variables_in(project, formula)))
    except FormulaError as error:
        return str(error)
    if Source.BATTLE in sources and not gives.in_battle:
        return "a and b mean something only in a damage formula"
    if Source.CHANCE in sources and not may_roll:
        return "only a command can draw a random number; keep one in a variable"
    return None
