"""Commands that change a member's class, level and statistics."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.commands.effects import AltersMembers, Effects
from engine.commands.fields import amount_words
from engine.commands.level_ups import announce_field, give_experience
from engine.commands.member_fields import (
    MemberNumber,
    Members,
    members_named,
    numbered_field,
    who_field,
    whom_words,
)
from engine.model.characters import Character, ClassRef
from engine.model.fields import Hint, Kind
from engine.model.formulas.fields import NumberOrFormula
from engine.model.limits import MAX_LEVEL, MAX_NUMBER
from engine.model.project import Project
from engine.model.statistics import Figure, OtherFigure, figure_key, own_key
from engine.model.tagged import register
from engine.model.traits import subjects_of
from engine.state.belongings import add_items, put_member
from engine.state.members import member_traits, other_statistics, regrown, with_gain


@register
class ChangeClass(EventCommand):
    """Gives a member another class. What they can no longer wear goes in the bag."""

    kind, title, group = "change_class", "Change class", "Party"
    icon = "mdi6.school-outline"
    also = "job promote"

    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()
    becomes: ClassRef = Field(default="", description="The new class.")
    keeps: Literal["level", "experience", "neither", "each_class_apart"] = Field(
        default="level",
        description="With neither, they start again at level 1. With each class apart, they go on where they "
        "left that class, or else at level 1.",
    )
    remembers: bool = Field(default=True, description="They keep the abilities that the old class taught.")
    catches_up: bool = Field(
        default=True, description="They learn at once what the new class teaches up to their level."
    )

    def summary(self, project: Project) -> str:
        return f"Make {whom_words(project, self)} a {project.name_of(Kind.CLASS, self.becomes)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.CLASS, self.becomes)
        for member in members_named(context, self):
            changed = self._changed(context.project, member)
            put_member(context.transaction, context.seat, changed)
            for item, count in (Counter(member.equipment) - Counter(changed.equipment)).items():
                add_items(context.transaction, context.seat, item, count)

    def _changed(self, project: Project, member: Character) -> Character:
        growth, old = project.classes[self.becomes].growth, project.classes.get(member.character_class or "")
        most = MAX_NUMBER if project.settings.keeps_what_was_earned else growth.experience_for(MAX_LEVEL)
        had = member.class_experience.set(old.id, member.experience) if old else member.class_experience
        experience = {
            "each_class_apart": had.get(self.becomes, 0),
            "level": member.experience if growth == member.growth else growth.experience_for(member.level),
            "experience": min(member.experience, most),
            "neither": 0,
        }[self.keeps]
        lessons = old.lessons if old and self.remembers else ()
        learnt = (each.ability for each in lessons if each.level <= member.level)
        taught = tuple(dict.fromkeys((*member.taught, *learnt)))
        changes = {"class_experience": had, "given_class": self.becomes, "experience": experience}
        changed = regrown(project, member.swap(**changes, taught=taught))
        if self.catches_up:
            return changed
        passed = min(member.level, changed.level)
        earlier = {each.ability for each in project.classes[self.becomes].lessons if each.level <= passed}
        only_lent = set(subjects_of(member_traits(project, member), "grants_ability")).difference(
            taught, project.characters[member.id].abilities
        )
        missed = sorted(earlier.difference(set(member.abilities) - only_lent, member.forgotten))
        return regrown(project, changed.swap(forgotten=(*changed.forgotten, *missed)))


@register
class ChangeLevel(EventCommand):
    """Raises or lowers a member's level, by giving them just the experience that it takes."""

    kind, title, group = "change_level", "Change level", "Party"
    icon = "mdi6.stairs-up"
    also = "level up"

    change: Literal["by", "to"] = Field(default="by", description="By so many levels, or to that level.")
    amount: NumberOrFormula = Field(default=1, description="Levels go from 1 to 99.")
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()
    tells_levels: bool = announce_field()
    restarts_the_level: Annotated[bool, Hint.RARE] = Field(
        default=False, description="Even if their level stays, they lose what they had towards the next."
    )

    def summary(self, project: Project) -> str:
        whom = whom_words(project, self)
        return f"Change the level of {whom} {self.change} {_signed(project, self.amount)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        amount, gains = context.number(self.amount), []
        for member in members_named(context, self):
            level = max(1, min(member.highest_level, amount + member.level * (self.change == "by")))
            if level != member.level or self.restarts_the_level:
                gains.append((member, member.growth.experience_for(level) - member.experience))
        give_experience(context, gains, self.tells_levels)


@register
class ChangeStatistic(EventCommand):
    """Changes a member's statistic for good. Of a resource, it changes how much they hold."""

    kind, title, group = "change_statistic", "Change a statistic", "Party"
    icon = "mdi6.chart-line"
    also = "change parameter tp stat attack defence grow"

    figure: Figure = "attack"
    statistic: OtherFigure = ""
    amount: NumberOrFormula = Field(default=1, description="Above 0 raises it; below 0 lowers it.")
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()

    def summary(self, project: Project) -> str:
        what = {"max_hp": "maximum HP", "max_mp": "maximum MP"}.get(self.figure, self.figure)
        if self.figure == "other":
            what = project.name_of(Kind.STATISTIC, self.statistic)
        return f"Change the {what} of {whom_words(project, self)} by {_signed(project, self.amount)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        project, amount = context.project, context.number(self.amount)
        if self.figure == "other":
            context.require(Kind.STATISTIC, self.statistic)
        for member in members_named(context, self):
            if self.figure == "other" and project.statistics[self.statistic].role == "resource":
                most = other_statistics(project, member)[own_key(self.statistic)]
                held = max(0, min(most, member.resources.get(self.statistic, 0) + amount))
                changed = member.swap(resources=member.resources.set(self.statistic, held))
            else:
                changed = with_gain(project, member, figure_key(self), amount)
            put_member(context.transaction, context.seat, changed)


def _signed(project: Project, amount: int | str) -> str:
    return amount_words(project, amount, None) if isinstance(amount, str) else str(amount)
