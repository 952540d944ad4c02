"""Picks the commands that mark progress, such as a key that is given or a door that opens."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple, get_args

from editor.analysis.progression.chart_data import StepKind
from editor.analysis.progression.coverage import hard_to_follow, slow_to_follow
from editor.analysis.progression.easy_battles import run_in_battles, with_easy_battles
from editor.analysis.progression.goals import Goal, brief, deed_words, place_of
from editor.analysis.progression.probes import every_line, is_an_ending
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.relevance import Relevance, blocks
from engine.commands import effects
from engine.commands.graph import Node
from engine.commands.scenes import Fight
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.items import Role
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.addresses import Holder
from engine.state.threads import Address

_RANKS = get_args(StepKind)  # the first of these that a step has gives it its icon and its words


class StoryStep(NamedTuple):
    title: str
    deed: str
    kind: StepKind
    goal: Goal


class _Judge:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._readers: dict[Fact, set[str]] = defaultdict(set)
        easy = with_easy_battles(project)
        self._relevance, self._has_easy_battles = Relevance(easy or project), easy is not None
        for key, holder in self._relevance.every.items():
            for fact in holder.asks.union(
                *(each.reads for each in holder.prints if not each.has(effects.Trades))
            ):
                self._readers[fact].add(key)

    def kind_of(self, holder: Holder, node: Node) -> StepKind | None:
        if is_an_ending(node.command):
            return "ending"
        if isinstance(node.command, Fight) and not node.command.can_flee and self._has_easy_battles:
            return "battle"
        return next(filter(None, (self._kind_of(holder, effect) for effect in node.effects)), None)

    def _is_asked(self, fact: Fact, holder: Holder) -> bool:
        """By another event, or by its own pages where they open a way."""
        readers = self._readers.get(fact, set())
        return bool(readers - {holder.id}) or (holder.id in readers and _gives_way(holder))

    def _kind_of(self, holder: Holder, effect: effects.CommandEffect) -> StepKind | None:
        match effect:
            case effects.SetsQuest():
                return "quest"
            case effects.ChangesItem(item=key) if effect.amount > 0 or effect.varies:
                is_a_key = key in self._project.items and self._project.items[key].role is Role.KEY_ITEM
                return (
                    "item" if is_a_key or self._readers.get(Fact("item", key), set()) - {holder.id} else None
                )
            case effects.ChangesLineUp(leaves=False):
                return "member"
            case effects.Fights() if holder.id in self._relevance.holders:
                return "battle"
            case effects.Boards() | effects.SetsTravelPower():
                return "travel"
            case effects.ChangesCell() | effects.RemovesEntity(for_good=True):
                return "way"
            case effects.SetsOwnSwitch(on=True) if _gives_way(holder):
                return "way"
            case effects.SetsSwitch() if self._is_asked(Fact("switch", effect.switch), holder):
                return "switch"
            case effects.SetsVariable(source="number", operation="set_to", number=0):
                return None  # as when a puzzle is reset
            case effects.SetsVariable() if self._is_asked(Fact("variable", effect.variable), holder):
                return "switch"
        return None


def _gives_way(holder: Holder) -> bool:
    return isinstance(holder, Placement) and blocks(holder) is None


def _deed_of(project: Project, node: Node) -> str:
    """A switch is mostly named for what has happened."""
    match node.effects:
        case (effects.SetsOwnSwitch(),):
            return "The way opens"
        case (effects.SetsSwitch(switch=key, on=True),):
            return brief(project.name_of(Kind.SWITCH, key))
    return brief(node.command.summary(project))


def story_steps(project: Project) -> list[StoryStep]:
    """One for each list of commands that makes progress, at its most telling command, and each ending.

    Those of one event that do the same are one step.
    """
    judge, left_out = (
        _Judge(project),
        hard_to_follow(project) | slow_to_follow(project) | run_in_battles(project),
    )
    best: dict[Address, tuple[int, StoryStep]] = {}
    for holder, line, node in every_line(project):
        kind = judge.kind_of(holder, node)
        is_in_the_background = holder.pages[line.page].trigger is Trigger.PARALLEL
        if kind is None or (kind != "ending" and (holder.id in left_out or is_in_the_background)):
            continue
        block, rank = replace(line, number=0), _RANKS.index(kind)
        if block not in best or rank < best[block][0]:
            deed, place = _deed_of(project, node), place_of(project, holder.id)
            goal = Goal(deed_words(deed, place), place, (line,))
            best[block] = rank, StoryStep(holder.label, deed, kind, goal)
    steps: dict[tuple[str, str], StoryStep] = {}
    for block, (_, step) in best.items():
        alike = steps.setdefault((block.source, step.deed), step)
        if alike is not step:
            lines = (*alike.goal.lines, *step.goal.lines)
            steps[block.source, step.deed] = alike._replace(goal=alike.goal._replace(lines=lines))
    return list(steps.values())
