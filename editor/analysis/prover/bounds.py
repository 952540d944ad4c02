"""How far counts and numbers need to be followed."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from editor.analysis.prover.footprints import ANYTHING, effects_in
from editor.analysis.prover.formula_reads import reads_in
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.transfers import cells_naming
from engine.commands import effects
from engine.commands.base import EventCommand
from engine.commands.conditions import HasGold, HasItem, VariableIs
from engine.model.frozen import Record, within
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM
from engine.model.project import Project
from engine.model.scripts import SpecialEvent


def _may_count_otherwise(command: EventCommand) -> bool:
    """Than up to a number that a variable is held against."""
    return any(getattr(each, "source", "") in ("argument", "formula") for each in command.declared_effects())


class Bounds:
    def __init__(self, relevance: Relevance) -> None:
        project = relevance.project
        self.enough: Counter[str] = Counter()  # of each item: with more, nothing more can be done
        self._compared: dict[str, set[int]] = defaultdict(set)  # the numbers that a variable is held against
        self._added_to: set[str] = set()
        fights = effects_in(relevance.every_footprint, effects.Fights)
        harms = effects_in(relevance.every_footprint, effects.AltersMembers)
        self.has_battles = bool(fights) or any(game_map.encounters for game_map in project.maps.values())
        poisons = any(each.acts_on_the_map and each.hp_each_turn < 0 for each in project.statuses.values())
        self.can_be_hurt = self.has_battles or poisons or any(each.hurts or each.drains for each in harms)
        self._exact: set[str] = set(project.quests)  # whose numbers are no counts
        self._prices = 0
        self.texts: dict[str, None] = {}  # those that formulas hold a variable against
        for holder in relevance.holders.values():
            conditions = tuple(page.condition for page in getattr(holder.thing, "pages", ()))
            for record in within((*conditions, *(each.command for each in holder.prints))):
                self._note(record)
            for record in filter(None, (*conditions, *(each.command for each in holder.prints))):
                self._note_formulas(record)
            for each in holder.prints:
                self._exact.update(fact.key for fact in each.reads if each.impact != "nothing")
        for game_map in project.maps.values():
            for record in within(game_map.encounters):
                self._note(record)
            for zone in game_map.encounters:
                self._note_formulas(zone)
        for holder in relevance.holders.values():
            self._allow_for_repeats(project, holder)
        for fact in relevance.facts:
            if fact.about == "item" and fact.key in project.items:
                self.enough[fact.key] = min(MAX_OF_AN_ITEM, max(1, self.enough[fact.key]))
                self._prices += project.items[fact.key].price * self.enough[fact.key]
        if ANYTHING in relevance.facts:
            self._exact |= project.variables.keys()
            self.enough = Counter(dict.fromkeys(project.items, MAX_OF_AN_ITEM))
        self.gold = min(MAX_NUMBER, self._prices)  # enough for anything that matters

    def _note(self, part: Record | effects.CommandEffect) -> None:
        match part:
            case HasItem():
                self.enough[part.item] += part.at_least
            case HasGold():
                self._prices += part.at_least
            case VariableIs():
                self._compared[part.variable].add(part.number)
                self._exact.update((part.variable, part.other) if part.other else ())
            case EventCommand():
                for effect in part.declared_effects():
                    self._note(effect)
            case effects.ChangesItem() if part.amount < 0:
                self.enough[part.item] += MAX_OF_AN_ITEM if part.varies else -part.amount
            case effects.ChangesGold():
                self._prices += MAX_NUMBER if part.price_varies else part.price or 0
            case effects.SetsVariable():
                if part.adds is not None and part.adds >= 0:
                    self._added_to.add(part.variable)
                elif part.operation != "set_to":
                    self._exact.add(part.variable)
                if part.item is not None:
                    self.enough[part.item] += MAX_OF_AN_ITEM

    def _note_formulas(self, record: Record) -> None:
        for reads in reads_in(record):
            self.texts |= dict.fromkeys(reads.texts)
            for each in reads.compared:
                if each.about == "gold":
                    self._prices += MAX_NUMBER if each.bound is None else max(0, each.bound)
                elif each.about == "item":
                    self.enough[each.key] += MAX_OF_AN_ITEM if each.bound is None else max(0, each.bound)
                elif each.about == "variable" and each.bound is None:
                    self._exact.add(each.key)
                elif each.about == "variable" and each.bound is not None:
                    self._compared[each.key].add(each.bound - 1)

    def _allow_for_repeats(self, project: Project, holder: Holder) -> None:
        """An event may take an item on each cell that names it, or for each point that it counts."""
        for taking in (each for each in effects_in(holder.prints, effects.ChangesItem) if each.amount < 0):
            counters = [e for e in effects_in(holder.prints, effects.SetsVariable) if e.source != "answer"]
            times = [abs(number) for each in counters for number in self._compared[each.variable]]
            if any(_may_count_otherwise(each.command) for each in holder.prints):
                times.append(MAX_OF_AN_ITEM)
            if isinstance(holder.thing, SpecialEvent):
                cells = (set(cells_naming(project, each, holder.id)) for each in project.maps.values())
                times.append(sum(map(len, cells)))
            self.enough[taking.item] -= taking.amount * max(0, max(times, default=0) - 1)

    def clamped(self, variable: str, value: int) -> int:
        """A counter that only grows is all the same once it has passed all that it is held against."""
        return value if variable in self._exact else min(value, max(self._compared[variable], default=0) + 1)

    def answers_for(self, variable: str, digits: int) -> Sequence[int]:
        """One number of each kind, or all if it is used in sums or held against another variable."""
        if variable in self._exact:
            return range(10**digits)
        if variable in self._added_to:
            return range(min(10**digits, max(self._compared[variable] | {0}) + 2))
        near = {number + offset for number in self._compared[variable] for offset in (-1, 0, 1)}
        return sorted(number for number in {0, *near} if 0 <= number < 10**digits)
