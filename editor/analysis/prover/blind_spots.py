"""What matters to a game's progress, and yet cannot be followed. Any of it leaves the verdict open."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.battle_blind_spots import battle_blind_spots
from editor.analysis.prover.footprints import GOLD, Fact, Footprint, effects_in
from editor.analysis.prover.logic_blind_spots import logic_blind_spots
from editor.analysis.prover.menus import EntryGroup
from editor.analysis.prover.moving_doubts import moving_doubts
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.rule_blind_spots import rule_blind_spots
from editor.analysis.prover.timing.survey import Survey
from engine.commands import effects
from engine.commands.base import EventCommand
from engine.commands.growth import ChangeClass, ChangeLevel, ChangeStatistic
from engine.commands.members import ChangeEquipment, ChangeExperience, ChangeHp, ChangeMembers, ChangeStatus
from engine.model.items import SLOTS, Ability
from engine.model.project import Project
from engine.model.traits import Trait
from engine.state.members import joined


def blind_spots(relevance: Relevance, survey: Survey) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for each in holder.prints:
            if relevance.counts(holder, each) and (why := _why_not(relevance, holder, each)):
                place = place_at(project, holder.id)
                yield f"{place.words if place else holder.thing.label} {why}"
        if isinstance(holder.thing, EntryGroup) and not holder.thing.can_be_followed:
            yield f"{holder.thing.label} is shown under a condition that cannot be followed"
        if isinstance(holder.thing, Ability) and _comes_and_goes(relevance, holder.id):
            yield f"the ability “{holder.thing.label}” matters, and is learnt or forgotten on the way"
        elif isinstance(holder.thing, Ability) and _may_be_too_dear(relevance, holder.thing):
            yield f"the ability “{holder.thing.label}” matters, and its user may have too few MP for it"
    for key, item in project.items.items():
        if not item.used_up and (key in relevance.holders or relevance.has(Fact("item", key))):
            yield f"the item “{item.label}” matters, and is not used up"
    yield from _worn(relevance)
    yield from _rewards(relevance)
    yield from _dressing(relevance)
    yield from _falling(relevance)
    yield from logic_blind_spots(relevance, survey)
    yield from battle_blind_spots(relevance)
    yield from moving_doubts(relevance)
    yield from rule_blind_spots(relevance)
    for actor in (actor for game_map in project.maps.values() for actor in game_map.actors):
        if any(page.behaviours for page in actor.pages):
            yield f"“{actor.label}” has a plug-in's behaviour"


def _why_not(relevance: Relevance, holder: Holder, footprint: Footprint) -> str | None:
    for effect in footprint.effects:
        match effect:
            case effects.SetsVariable(source="gold" | "level" | "steps_taken"):
                return f"goes by the party's {effect.source.replace('_', ' ')}"
            case effects.MovesPartyAnywhere(any_map=True):
                return "transfers the party to a map that is worked out in play"
        if not holder.triggers and _goes_by_the_cell(relevance, footprint, effect):
            return "is used from the menu, and works differently from cell to cell"
    return None


def _goes_by_the_cell(relevance: Relevance, footprint: Footprint, effect: effects.CommandEffect) -> bool:
    match effect:
        case effects.ChangesCell() | effects.Spawns():
            return not footprint.markers
        case effects.MovesPartyAnywhere():
            return effect.map is None
        case effects.SetsTravelPower():
            given = (each.power for each in effects_in(relevance.every_footprint, effects.SetsTravelPower))
            return effect.power < max(relevance.project.settings.party.travel_power, *given)
    return isinstance(effect, effects.Boards | effects.Disembarks | effects.Walks | effects.Places)


def _comes_and_goes(relevance: Relevance, ability: str) -> bool:
    project = relevance.project
    if _is_hard_to_follow(project, ability):
        return True
    tables = project.characters, project.classes
    lessons = [lesson for table in tables for each in table.values() for lesson in each.lessons]
    changes = effects_in(relevance.every_footprint, effects.AltersMembers)
    return ability in {each.ability for each in lessons} | {each.ability for each in changes}


def _traits(project: Project) -> Iterator[Trait]:
    """Those that a member may have."""
    tables = project.characters, project.classes, project.items, project.statuses
    return (trait for table in tables for each in table.values() for trait in each.traits)


def _is_hard_to_follow(project: Project, key: str) -> bool:
    """An ability that effects teach, that traits grant, seal or make dearer, or that takes a resource."""
    effects_used = [each.effect for table in (project.items, project.abilities) for each in table.values()]
    is_taught = any(
        each.does == "teach" and each.ability == key for used in effects_used for each in used.also
    )
    has_traits = any(
        each.subject == key or each.sort in ("seals_magic", "mp_cost") for each in _traits(project)
    )
    ability = project.abilities.get(key)
    return is_taught or has_traits or bool(ability and _has_conditions(project, ability))


def _has_conditions(project: Project, ability: Ability) -> bool:
    its_type = project.ability_types.get(ability.ability_type or "")
    if its_type and (
        its_type.needs_granting or any(each.subject == its_type.id for each in _traits(project))
    ):
        return True
    return bool(ability.other_costs or ability.needs)


def _may_be_too_dear(relevance: Relevance, ability: Ability) -> bool:
    """Members are taken to stay as they joined, so their MP must be enough then and never shrink."""
    project = relevance.project
    users = [joined(project, each) for each in project.characters.values() if ability.id in each.abilities]
    if not (ability.cost and users):
        return False
    curves = (table for user in users for table in user.growth.tables if table.figure == "max_mp")
    return (
        any(user.maximum_mp < ability.cost for user in users)
        or any(min(table.values) < ability.cost for table in curves)
        or any(each.sort == "statistic" and each.figure == "max_mp" for each in _traits(project))
        or any(_may_lower_mp(each.command) for each in relevance.every_footprint)
    )


def _may_lower_mp(command: EventCommand) -> bool:
    """The maximum."""
    match command:
        case ChangeClass() | ChangeLevel(change="to"):
            return True
        case ChangeLevel() | ChangeExperience() | ChangeStatistic(figure="max_mp"):
            return isinstance(command.amount, str) or command.amount < 0
    return False


def _dressing(relevance: Relevance) -> Iterator[str]:
    """A script ends where it has someone put on what their class cannot wear."""
    commands = (each.command for holder in relevance.holders.values() for each in holder.prints)
    dresses = any(isinstance(each, ChangeEquipment) and each.change == "puts_on" for each in commands)
    if not dresses:
        return
    project = relevance.project
    of_gear = {trait.sort for item in project.items.values() for trait in item.traits}
    sorts = {each.sort for each in _traits(project)}
    if "wears_type" in of_gear or sorts & {"seals_slot", "two_weapons"}:
        yield "a script that matters has a member wear something, and a trait changes what they can wear"
    changes_class = any(isinstance(each.command, ChangeClass) for each in relevance.every_footprint)
    if changes_class and any(each.wears or each.slots for each in relevance.project.classes.values()):
        yield "a script that matters has a member wear something, and their class may change"


def _falling(relevance: Relevance) -> Iterator[str]:
    """Only Change HP is known to fell the party, and by the amount that it states."""
    project = relevance.project
    for command in (each.command for each in relevance.every_footprint):
        status = project.statuses.get(command.status) if isinstance(command, ChangeStatus) else None
        if status and status.fells:
            yield f"a script fells or raises members by “{status.label}”"
        is_lava = isinstance(command, ChangeHp) and command.can_kill and command.from_the_ground
        if is_lava and any(each.sort == "ground_damage" for each in _traits(project)):
            yield "the ground can kill, and a trait changes its damage"


def _rewards(relevance: Relevance) -> Iterator[str]:
    """Equipment and status effects are not followed, and so neither are their traits."""
    project, sorts = relevance.project, {each.sort for each in _traits(relevance.project)}
    dropped = [drop.item for enemy in project.enemies.values() for drop in enemy.drops]
    usable = (each for table in (project.items, project.abilities) for each in table.values())
    escapes = any(more.does == "escape" for each in usable for more in each.effect.also)
    if escapes and (relevance.has(GOLD) or any(relevance.has(Fact("item", key)) for key in dropped)):
        yield "an enemy may run away with what it would have left"
    if sorts & {"drops", "random_battles"} and any(relevance.has(Fact("item", key)) for key in dropped):
        yield "a trait changes how often enemies leave items"
    if sorts & {"gold", "random_battles"} and any(fact.about == "gold" for fact in relevance.facts):
        yield "a trait changes the gold that battles bring"


def _worn(relevance: Relevance) -> Iterator[str]:
    """Nothing is ever put on or taken off."""
    project, footprints = relevance.project, relevance.every_footprint
    leaving = {each.who for each in effects_in(footprints, effects.ChangesLineUp) if each.leaves}
    shop_buys = any(each.buys for each in effects_in(footprints, effects.Trades))
    commands = [each.command for each in footprints]
    leaving |= {each.who for each in commands if isinstance(each, ChangeMembers) and each.afresh}
    dressed: dict[str, set[str]] = {}  # where that may bring an item to the party, or hang on its bag
    for each in commands:
        if isinstance(each, ChangeEquipment) and (each.if_able or project.settings.absent_members_change):
            dressed.setdefault(each.who, set()).add(each.item)
    spared = {each.item for each in effects_in(footprints, effects.ChangesItem) if each.spares_worn}
    for item in (item for key, item in project.items.items() if relevance.has(Fact("item", key))):
        if item.id in spared and item.role in SLOTS:
            yield f"“{item.label}” is taken away only while nobody wears it"
        for key, member in project.characters.items():
            if key in dressed and (item.id in member.equipment or item.id in dressed[key]):
                yield f"a script changes what {member.label} wears, which may be “{item.label}”"
            if key in leaving and item.suits(key):
                yield f"{member.label} may leave the party wearing “{item.label}”"
            elif shop_buys and item.sells_for is not None and item.id in member.equipment:
                yield f"{member.label} may take off “{item.label}” and sell it"
