"""A copy of the game in which the player chooses how each battle ends. It is far quicker to search.

It allows all that the game does, so what cannot happen in it cannot happen at all.
"""

from editor.analysis.battles.ingredients import is_usable_in_battle
from editor.analysis.progression.probes import every_line, is_an_ending, with_scripts
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.relevance import Relevance
from editor.analysis.scripts import calls_in
from engine.commands.base import Block
from engine.commands.battle_fields import ChangesBattle
from engine.commands.battles import EndBattle
from engine.commands.dialogue import Choose, Option
from engine.commands.graph import nodes_run
from engine.commands.scenes import Fight
from engine.model.project import Project
from engine.model.scripts import Command
from engine.model.search import reachable

_OF_THE_STORY = ("switch", "own", "variable", "item", "member", "cell", "forbidden")


def may_change_in_battle(project: Project, fact: Fact) -> bool:
    """In one whose scripts only show things."""
    if fact.about == "item" and fact.key in project.items:
        drops = (drop.item for enemy in project.enemies.values() for drop in enemy.drops)
        return is_usable_in_battle(project.items[fact.key]) or fact.key in drops
    return fact.about not in _OF_THE_STORY


def run_in_battles(project: Project) -> set[str]:
    """The troops, and the shared events that a battle may call. A search does not play each battle anew."""
    usable = (each.effect for table in (project.items, project.abilities) for each in table.values())
    called = {effect.event for effect in usable if effect.event and effect.calls_in_battle}
    first, events = called | calls_in(project.troops.values()), project.events
    return {*project.troops, *reachable(first, lambda key: calls_in([events[key]]) if key in events else ())}


def _battles_tell_a_story(project: Project) -> bool:
    usable = (each.effect for table in (project.items, project.abilities) for each in table.values())
    if any(effect.event and effect.calls_in_battle for effect in usable):
        return True
    scripts = (page.script for troop in project.troops.values() for page in troop.pages)
    for _, node in (each for script in scripts for each in nodes_run(script, project.events)):
        is_within = all(isinstance(effect, ChangesBattle) for effect in node.effects)
        if not is_within or is_an_ending(node.command) or isinstance(node.command, EndBattle):
            return True
    return False


def with_easy_battles(project: Project) -> Project | None:
    """None if it has no battles, or if more than their outcome can matter, such as gold or a level."""
    fights = [node.command for _, _, node in every_line(project) if isinstance(node.command, Fight)]
    wild = [game_map for game_map in project.maps.values() if game_map.encounters]
    is_faulty = any(
        each.troop not in project.troops or not project.troops[each.troop].enemies for each in fights
    )
    if not (fights or wild) or is_faulty or _battles_tell_a_story(project):
        return None
    usable = (each.effect for table in (project.items, project.abilities) for each in table.values())
    can_slip_away = any(more.does == "escape" for effect in usable for more in effect.also)

    def chosen(command: Command) -> Command:
        if not isinstance(command, Fight):
            return command
        ends: dict[str, Block] = {**({"fled": ()} if can_slip_away else {}), **command.blocks()}
        return Choose(
            options=tuple(Option(text=key, script=each) for key, each in ends.items()), can_cancel=False
        )

    easy = project.put(*(game_map.swap(encounters=()) for game_map in wild))
    easy = with_scripts(easy, lambda _, block: tuple(map(chosen, block)))
    return None if any(may_change_in_battle(project, fact) for fact in Relevance(easy).facts) else easy
