"""What matters to a game's progress, and yet cannot be followed. Any of it leaves the verdict open."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.footprints import Fact, Footprint
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.entities import MoveRoute, Spawn, WalkTo
from engine.commands.members import ChangeAbilities, ChangeMembers
from engine.commands.party import Board, Disembark, SetTravelPower
from engine.commands.scenes import Shop
from engine.commands.switches import SetVariable
from engine.model.items import Ability
from engine.model.routes import Gait


def blind_spots(relevance: Relevance) -> Iterator[str]:
    project = relevance.project
    for holder in relevance.holders.values():
        for each in holder.prints:
            if relevance.counts(holder, each) and (why := _why_not(relevance, holder, each)):
                place = place_at(project, holder.id)
                yield f"{place.words if place else holder.thing.label} {why}"
        if isinstance(holder.thing, Ability) and _comes_and_goes(relevance, holder.id):
            yield f"the ability “{holder.thing.label}” matters, and is learnt or forgotten on the way"
    yield from _worn(relevance)


def _prints(relevance: Relevance) -> Iterator[Footprint]:
    return (each for holder in relevance.every.values() for each in holder.prints)


def _why_not(relevance: Relevance, holder: Holder, footprint: Footprint) -> str | None:
    command = footprint.command
    if isinstance(command, SetVariable) and command.value in ("gold", "level", "steps_taken"):
        return f"goes by the party's {command.value.replace('_', ' ')}"
    if isinstance(command, MoveRoute) and any(step.go is Gait.AT_RANDOM for step in command.steps):
        return "moves someone at random"
    acts_here = (footprint.sway == "ground" or isinstance(command, Spawn)) and not footprint.markers
    weakens = isinstance(command, SetTravelPower) and command.power < _most_power(relevance)
    if not holder.triggers and (
        acts_here or weakens or isinstance(command, Board | Disembark | MoveRoute | WalkTo)
    ):
        return "is used from the menu, and works differently from cell to cell"
    return None


def _most_power(relevance: Relevance) -> int:
    given = (each.command.power for each in _prints(relevance) if isinstance(each.command, SetTravelPower))
    return max(relevance.project.settings.party.travel_power, *given)


def _comes_and_goes(relevance: Relevance, ability: str) -> bool:
    lessons = (lesson for each in relevance.project.characters.values() for lesson in each.lessons)
    return any(lesson.ability == ability for lesson in lessons) or any(
        isinstance(each.command, ChangeAbilities) and each.command.ability == ability
        for each in _prints(relevance)
    )


def _worn(relevance: Relevance) -> Iterator[str]:
    """Nothing is ever put on or taken off."""
    project, commands = relevance.project, [each.command for each in _prints(relevance)]
    leaving = {each.who for each in commands if isinstance(each, ChangeMembers) and each.change == "leaves"}
    shop_buys = any(isinstance(each, Shop) and each.buys for each in commands)
    for item in (item for key, item in project.items.items() if relevance.has(Fact("item", key))):
        for key, member in project.characters.items():
            if key in leaving and item.suits(key):
                yield f"{member.label} may leave the party wearing “{item.label}”"
            elif shop_buys and item.sells_for is not None and item.id in member.equipment:
                yield f"{member.label} may take off “{item.label}” and sell it"
