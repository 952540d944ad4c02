"""The condition that is a formula."""

from pydantic import Field

from engine.commands.base import EventCondition
from engine.commands.context import ScriptContext
from engine.commands.fields import formula_words
from engine.model.formulas.fields import ConditionFormula
from engine.model.formulas.parsing import sources_of
from engine.model.formulas.vocabulary import CHANGING, Source
from engine.model.project import Project
from engine.model.tagged import register


@register
class FormulaHolds(EventCondition):
    """Asks anything that a formula can: about places, members, time, keys and more."""

    kind, title = "formula", "Formula"
    is_plain = True

    formula: ConditionFormula = Field(default="gold >= 10", description="It holds unless this gives 0.")

    def summary(self, project: Project) -> str:
        return formula_words(project, self.formula)

    def holds(self, context: ScriptContext) -> bool:
        return context.scope.holds(self.formula)

    def changes_by_itself(self) -> bool:
        sources = sources_of(self.formula)
        return Source.CHANCE in sources or not CHANGING.isdisjoint(sources)
