"""The prover follows no class, level or trait, and says so where one could matter."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.conditions import HasGold, HasItem, OwnSwitchIs, SwitchIs
from engine.commands.flow import If
from engine.commands.growth import ChangeClass, ChangeLevel, ChangeStatistic
from engine.commands.members import ChangeEquipment, ChangeExperience, ChangeHp, ChangeStatus, FullHeal
from engine.commands.scenes import Fight
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.ability_types import AbilityType
from engine.model.characters import CharacterClass, Lesson
from engine.model.consequences import Consequence
from engine.model.equipment import EquipmentSlot, EquipmentType
from engine.model.items import Ability, Effect, Item, StatusEffect
from engine.model.scripts import SpecialEvent
from engine.model.traits import Trait
from tests.kingdom import with_party
from tests.quests import goal, quest
from tests.worlds import event

pytestmark = pytest.mark.slow
LEVER, PULL = SwitchIs(switch="lever"), SetSwitch(switch="lever")
MAGE = CharacterClass(id="mage", name="Mage", maximum_mp=99)
MONK = CharacterClass(id="monk", name="Monk", maximum_mp=0, slots=(EquipmentSlot(takes="armour"),))
ARTS = AbilityType(id="arts", name="Arts")
RUN = Ability(id="run", name="Run", effect=Effect(aim="self", also=(Consequence(does="escape"),)))
FIGHT = Fight(troop="slime")


def only_once(*script):
    return (If(condition=OwnSwitchIs(on=False), then=(SetOwnSwitch(), *script)),)


def way(*script, needs=LEVER, cost=2, knows=True, traits=()):
    """The script lies on the way to a goal, and the ability Open pulls the lever. Ada has 8 MP."""
    project = quest("@...", things=(event((1, 0), "enter", *only_once(*script)), goal((3, 0), needs)))
    effect = Effect(aim="self", does="nothing", event="pull", usable="on_the_map")
    spell = Ability(id="open", name="Open", cost=cost, effect=effect)
    pull = SpecialEvent(id="pull", name="Pull", trigger="called", script=(PULL,))
    ada = project.characters["ada"].evolve(abilities=("open",) * knows, traits=traits)
    return project.put(spell, pull, ada, MAGE, MONK)


def spell(**fields):
    project = way()
    return project.put(project.abilities["open"].evolve(**fields))


def wearing(project, *traits):
    return project.put(project.items["sword"].evolve(traits=traits))


def teaching(project):
    effect = Effect(does="nothing", also=(Consequence(does="teach", ability="open"),))
    return project.put(project.items["potion"].evolve(effect=effect))


def dressing(*script, starts_as=None):
    """One event changes the class, and the next fails unless the class can hold a sword."""
    things = (
        event((1, 0), "enter", *script, name="guild"),
        event((2, 0), "enter", *only_once(ChangeEquipment(who="ada", item="sword"), PULL), name="smith"),
        goal((3, 0), LEVER),
    )
    project = quest("@...", things=things)
    return project.put(MONK, MAGE, project.characters["ada"].evolve(character_class=starts_as))


GAMES = {
    "a class brings the MP": lambda: way(ChangeClass(becomes="mage"), FullHeal(), cost=20),
    "levels bring the MP": lambda: way(ChangeLevel(amount=20), cost=20),
    "experience brings the MP": lambda: way(ChangeExperience(amount=9999), cost=20),
    "equipment brings the MP": lambda: wearing(way(cost=20), Trait(figure="max_mp", plus=50)),
    "a class takes the MP": lambda: way(ChangeClass(becomes="monk")),
    "a command takes the MP": lambda: way(ChangeStatistic(figure="max_mp", amount=-8)),
    "a class teaches it": lambda: way(knows=False).put(MAGE.evolve(lessons=(Lesson(ability="open"),))),
    "an item teaches it": lambda: teaching(way(knows=False)),
    "a trait grants it": lambda: wearing(way(knows=False), Trait(sort="grants_ability", ability="open")),
    "a trait seals it": lambda: wearing(way(), Trait(sort="seals_ability", ability="open")),
    "no drops": lambda: way(FIGHT, needs=HasItem(item="potion"), traits=(Trait(sort="drops", rate=0),)),
    "no gold": lambda: way(FIGHT, needs=HasGold(), traits=(Trait(sort="gold", rate=0),)),
    "its type must be granted": lambda: spell(ability_type="arts").put(ARTS.evolve(needs_granting=True)),
    "its type is sealed": lambda: wearing(
        spell(ability_type="arts").put(ARTS), Trait(sort="seals_ability_type", ability_type="arts")
    ),
    "it needs a weapon": lambda: spell(needs=("bows",)).put(EquipmentType(id="bows", name="Bows")),
    "a status fells": lambda: way(ChangeStatus(status="end")).put(
        StatusEffect(id="end", name="End", fells=True)
    ),
    "the enemy may run": lambda: way(FIGHT, needs=HasGold()).put(RUN),
    "an item lasts": lambda: way(needs=HasItem(item="potion")).put(
        Item(id="potion", name="Potion", used_up=False)
    ),
    "a slot is sealed": lambda: wearing(dressing(), Trait(sort="seals_slot", slot="shield")),
    "a class can wear it": lambda: dressing(ChangeClass(becomes="mage"), starts_as="monk"),
    "a class cannot wear it": lambda: dressing(ChangeClass(becomes="monk")),
}
FINISHABLE = (
    "a class brings the MP", "levels bring the MP", "experience brings the MP", "a trait seals it",
    "its type is sealed", "a slot is sealed", "a class can wear it",
)  # fmt: skip
SOFTLOCKS = "a class takes the MP", "a command takes the MP"


@pytest.mark.parametrize("case", GAMES)
def test_classes_levels_and_traits_are_followed(case):
    """The sword and the potion that have traits or teach are nowhere to be had."""
    verdict = "finishable" if case in FINISHABLE else "softlock" if case in SOFTLOCKS else "unfinishable"
    assert prove(GAMES[case]()).verdict == verdict


@pytest.mark.parametrize(
    ("case", "item", "verdict"),
    [
        ("equipment brings the MP", "sword", "unfinishable"),  # it raises only the maximum
        ("a trait grants it", "sword", "finishable"),
        ("an item teaches it", "potion", "softlock"),  # Bo, who has no MP, may be taught
    ],
)
def test_what_the_party_carries_can_bring_an_ability_within_its_reach(case, item, verdict):
    project = with_party(GAMES[case](), items=({"item": item},))
    project = project.put(project.characters["bo"].evolve(maximum_mp=0))
    assert prove(project).verdict == verdict


def test_classes_and_traits_that_cannot_matter_leave_a_verdict():
    assert prove(way(ChangeStatistic(), traits=(Trait(sort="counter"),))).verdict == "finishable"
    assert prove(way(ChangeClass(becomes="monk"), cost=0)).verdict == "finishable"
    assert prove(way(ChangeClass(becomes="mage"), knows=False)).verdict == "unfinishable"
    assert prove(dressing()).verdict == "finishable"


def test_an_ability_of_a_free_type_is_still_found_in_the_menu():
    assert prove(spell(ability_type="arts").put(ARTS)).verdict == "finishable"


@pytest.mark.parametrize(("number", "wrong"), [(1, "finishable"), (2, "unfinishable")])
def test_a_member_named_by_a_variable_never_gives_a_wrong_verdict(number, wrong):
    blow = ChangeHp(amount=-999, can_kill=True, numbered="{variable:count}")
    things = (
        event((1, 0), "enter", SetVariable(variable="count", number=number), name="lot"),
        event((2, 0), "enter", blow, name="trap"),
        goal((3, 0)),
    )
    project = with_party(quest("@...", things=things), members=("ada",))
    assert prove(project.put(project.characters["ada"].evolve(number=1))).verdict != wrong
