"""What commands, formulas and things that are used go by, and change, of a party's members.

Each is given as what a fact is about and its key.
"""

from collections.abc import Iterable, Iterator

from editor.analysis.prover.formula_reads import FormulaReads
from engine.commands.base import EventCommand
from engine.commands.dialogue import AskName
from engine.commands.growth import ChangeClass, ChangeLevel, ChangeStatistic
from engine.commands.member_details import ChangeName
from engine.commands.members import (
    ChangeAbilities,
    ChangeEquipment,
    ChangeExperience,
    ChangeHp,
    ChangeMembers,
    ChangeMp,
    ChangeStatus,
    FullHeal,
)
from engine.commands.party import ChangeItems
from engine.commands.scenes import Inn
from engine.commands.switches import SetVariable
from engine.model.items import SLOTS, Ability, Aim, Effect, Statistics
from engine.model.project import Project
from engine.model.traits import Trait

Named = tuple[str, str]
HEALTH = ("hp", "mp", "status")
_CHANGED_BY = {
    "damage": "hp", "heal_hp": "hp", "heal_mp": "mp", "damage_mp": "mp", "inflict": "status",
    "cure": "status", "grow": "growth", "teach": "growth",
}  # fmt: skip
_OF_WORDS = {
    "hp": ("hp", "growth"), "mp": ("mp", "growth"), "suffers": ("status", "hp"), "wears": ("worn",),
    "name": ("name",), "level": ("growth",), "experience": ("growth",), "is_a": ("growth",),
}  # fmt: skip
_AGAINST_HARM = ("ground_damage", "cannot_fall")
_FOR_ABILITIES = ("seals_magic", "mp_cost")


def _of(keys: Iterable[str], *abouts: str) -> list[Named]:
    return [(about, key) for key in keys for about in abouts]


def _whom(project: Project, command: EventCommand) -> Iterable[str]:
    who = getattr(command, "who", None)
    return project.characters if who is None else project.characters.keys() & {who}


def _wearers(project: Project, item: str) -> list[Named]:
    thing = project.items.get(item)
    return _of((key for key in project.characters if thing and thing.suits(key)), "worn")


def _with_traits(project: Project, traits: Iterable[tuple[str, Trait]], about: str) -> Iterator[Named]:
    """For the traits that matter, each with the id of the item or status effect that gives it."""
    for key in dict.fromkeys(key for key, _ in traits):
        if about == "item":
            yield from (("item", key), *_wearers(project, key))
        else:
            yield from _of(project.characters, "status")


def _through_traits(
    project: Project, sorts: Iterable[str], subjects: Iterable[str | None] = ()
) -> Iterator[Named]:
    """What gives a member a trait of these sorts, or about these subjects or figures."""
    sorts, subjects = set(sorts), set(subjects) - {None, ""}
    for about, table in (("item", project.items), ("status", project.statuses)):
        traits = ((key, trait) for key, each in table.items() for trait in each.traits)
        named = (
            (k, t)
            for k, t in traits
            if t.sort in sorts or (t.figure if t.sort == "statistic" else t.subject) in subjects
        )
        yield from _with_traits(project, named, about)


def may_fell(project: Project, command: EventCommand) -> bool:
    """Whether it may leave nobody standing."""
    if isinstance(command, ChangeStatus) and (status := project.statuses.get(command.status)):
        cripples = project.settings.battle_rules.helpless_have_fallen and status.prevents == "acting"
        return command.change == "inflict" and (status.fells or cripples)
    return isinstance(command, ChangeHp) and command.can_kill


def may_fail(project: Project, command: EventCommand) -> bool:
    """As its `may_raise`, but by the project's settings."""
    if isinstance(command, ChangeEquipment) and project.settings.absent_members_change:
        return command.change == "puts_on" and not command.if_able
    return command.may_raise()


def members_read(project: Project, command: EventCommand) -> Iterator[Named]:
    """Beside what its formulas do."""
    if may_fell(project, command):
        yield from _of(
            project.characters, "member", "hp", "growth" if isinstance(command, ChangeHp) else "status"
        )
        yield from _through_traits(project, _AGAINST_HARM, ["max_hp", getattr(command, "status", None)])
    match command:
        case SetVariable(value="level"):
            yield from _of(_whom(project, command), "member", "growth")
        case SetVariable(value="item_count") | ChangeItems(spares_worn=True):
            yield from _wearers(project, command.item)
        case ChangeEquipment():
            yield from _of(_whom(project, command), "member", "worn")
            yield from [("item", command.item)] * (command.change == "puts_on")
            if any(each.wears or each.slots for each in project.classes.values()):
                yield from _of(_whom(project, command), "growth")
            yield from _through_traits(project, ("wears_type", "seals_slot", "two_weapons"))


def members_written(project: Project, command: EventCommand) -> Iterator[Named]:
    whom = _whom(project, command)
    match command:
        case ChangeHp():
            yield from _of(whom, "hp", *["status"] * command.can_kill)
        case ChangeMp():
            yield from _of(whom, "mp")
        case FullHeal() | Inn():
            yield from _of(whom, *HEALTH)
        case ChangeStatus():
            fells = command.status in project.statuses and project.statuses[command.status].fells
            yield from _of(whom, "status", *["hp"] * (fells or project.statuses_change_members))
        case ChangeExperience() | ChangeLevel() | ChangeStatistic():
            yield from _of(whom, "growth", "hp", "mp")
        case ChangeClass():
            yield from _of(whom, "growth", "hp", "mp", "worn")
        case ChangeAbilities():
            yield from _of(whom, "growth")
        case ChangeEquipment():
            yield from _of(whom, "worn")
        case ChangeItems() if isinstance(command.amount, str) or command.amount < 0 or command.times:
            yield from _wearers(project, command.item)
        case ChangeMembers():
            yield ("order", "")
            yield from _of(whom if command.afresh else (), *HEALTH, "growth", "worn", "name")
        case AskName() | ChangeName(what="name"):
            yield from _of(whom, "name")


def read_by_words(project: Project, reads: FormulaReads) -> Iterator[Named]:
    """Of a formula."""
    whom = project.characters.keys() & set(reads.members)
    if reads.goes_by_order:
        whom = set(project.characters)
        yield from (("order", ""), *_of(whom, "member"))
    for word in reads.of_members:
        yield from _of(sorted(whom), *_OF_WORDS.get(word, ("growth",)))
        if word in ("hp", "mp", "max_hp", "max_mp"):
            yield from _through_traits(project, (), [word if word.startswith("max") else f"max_{word}"])
        elif word == "knows":
            yield from _through_traits(project, ["grants_ability"])
        elif word not in _OF_WORDS:  # a statistic
            gear = (item for item in project.items.values() if item.role in SLOTS)
            for item in (item for item in gear if item.traits or item.bonus != Statistics()):
                yield from (("item", item.id), *_wearers(project, item.id))
    for key in reads.in_bag:
        yield from _wearers(project, key)


def changed_by_effect(effect: Effect) -> set[str]:
    """What the facts are about that it may change on the map. It is of use only if it changes some."""
    abouts = {_CHANGED_BY.get(does) for does in (effect.does, *(each.does for each in effect.also))}
    if effect.cures or effect.inflicts:
        abouts |= {"status", "hp"}
    if effect.aim is Aim.FALLEN_ALLY:
        abouts.add("hp")
    return {about for about in abouts if about}


def needed_to_use(project: Project, ability: Ability, is_taught: bool) -> set[Named]:
    """What decides whether a member can use it. `is_taught` if it can be learnt or forgotten on the way."""
    granted = list(_through_traits(project, (), [ability.id]))
    knowing = (key for key, each in project.characters.items() if ability.id in each.abilities)
    inborn = (
        trait
        for table in (project.characters, project.classes)
        for each in table.values()
        for trait in each.traits
    )
    is_open = is_taught or granted or any(trait.subject == ability.id for trait in inborn)
    users = list(project.characters if is_open else knowing)
    needs = {*_of(users, "member", "hp"), *granted}
    needs.update(
        _through_traits(project, _FOR_ABILITIES, [ability.ability_type, "max_mp" * bool(ability.cost)])
    )
    if ability.cost:
        needs.update(_of(users, "mp"))
    if ability.cost or is_taught or project.classes:
        needs.update(_of(users, "growth"))
    if any(each.prevents != "nothing" and each.outlasts_battle for each in project.statuses.values()):
        needs.update(_of(users, "status"))
    for item in (item for item in project.items.values() if item.equipment_type in ability.needs):
        needs.update((("item", item.id), *_wearers(project, item.id)))
    return needs
